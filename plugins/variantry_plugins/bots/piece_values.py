"""What each piece is worth, worked out from how it moves."""

from functools import lru_cache
from random import Random

from variantry import Move, Piece, Variant

from .evaluation import Scales

_CELLS, _BOARDS, _CROWDING = 13, 6, 0.3
_TARGET = 20.0  # a piece that loses the game when it is taken


@lru_cache(16)
def appraise(variant: Variant) -> tuple[dict[str, float], Scales]:
    """The values in pawns, by name, and scales that use them."""
    board, pieces = variant.board, variant.pieces()
    values = _values(variant)
    size = 1 + max(piece.code for piece in pieces)
    worth, sign, is_target = [0.0] * size, [0] * size, [False] * size
    bonus: list[list[float]] = [[0.0] * len(board.cells)] * size
    for piece in (piece for piece in pieces if piece.side):
        is_royal = piece in variant.royals(piece.side)
        is_last = piece.name in _precious(variant) and len(variant.initial([piece])) == 1
        worth[piece.code] = 0.0 if is_royal else _TARGET if is_last else values[piece.name]
        sign[piece.code], is_target[piece.code] = variant.forward(piece.side), is_royal or is_last
        if not is_target[piece.code]:
            bonus[piece.code] = _bonus(variant, piece, values)
    return values, Scales(board.files, worth, bonus, sign, is_target)


def _precious(variant: Variant) -> list[str]:
    extinction = variant.rule("extinction")
    if extinction is None or extinction.options.result != "loss":
        return []
    return list(extinction.options.pieces or ())


def _values(variant: Variant) -> dict[str, float]:
    """A piece's moves on crowded boards, with a capture worth more than a quiet move."""
    board, (own, other) = variant.board, variant.sides
    random, values = Random(0), {}
    friend = variant.pieces(side=own)[-1]
    enemies = [piece for piece in variant.pieces(side=other) if piece not in variant.royals(other)]
    crowds = []
    for _ in range(_BOARDS):
        crowds.append(setup := variant.blank())
        for cell in board.cells:
            if random.random() < _CROWDING:
                setup.put(cell, enemies[-1] if enemies and random.random() < 0.5 else friend)
    for name, kind in variant.kinds.items():
        piece, room = (
            variant.pieces([name])[0],
            sorted(kind.within[own] if kind.within else board.cells),
        )
        reach = 0.0
        # Steps of the golden ratio spread a few cells evenly, whatever the board's width.
        for cell in (room[int(n * 0.618034 % 1 * len(room))] for n in range(_CELLS if room else 0)):
            for crowd in crowds:
                setup = crowd.edit()
                setup.put(cell, piece)
                ends = {(move.target, move.captures) for move in setup.moves_from(cell)}
                reach += sum(3 if captures else 1 for _, captures in ends)
        values[name] = round(0.35 + 0.45 * reach / _CELLS / _BOARDS, 2)
    return values


def _bonus(variant: Variant, piece: Piece, values: dict[str, float]) -> list[float]:
    """Toward the centre, and toward the ranks where it promotes."""
    board, forward = variant.board, variant.forward(piece.side)
    gains = {}
    for rank in range(board.ranks):
        cell = rank * board.files + board.files // 2
        forms = [
            move.becomes for move in variant.expand(Move("", piece, cell, cell)) if move.becomes
        ]
        if forms:
            gains[rank] = max(values[form.name] for form in forms) - values[piece.name]
    first = min(gains, key=lambda rank: forward * rank, default=None)
    bonus = []
    for cell in board.cells:
        file, rank = board.file(cell), board.rank(cell)
        off_centre = abs(2 * file + 1 - board.files) / board.files
        off_centre += abs(2 * rank + 1 - board.ranks) / board.ranks
        to_go = 0 if first is None else max(1, forward * (first - rank))
        bonus.append(
            0.15 * (1 - off_centre) + (0 if first is None else 0.25 * gains[first] / to_go**1.5)
        )
    return bonus
