"""What each piece is worth, worked out from how it moves."""

from functools import lru_cache
from random import Random

from variantry import Move, Piece, Variant

from .evaluation import Evaluator

_SAMPLE_CELLS, _SAMPLE_BOARDS, _OCCUPIED_SHARE = 13, 6, 0.3
_TARGET_VALUE = 20.0  # the value of a piece whose capture loses the game


@lru_cache(16)
def values_and_evaluator(variant: Variant) -> tuple[dict[str, float], Evaluator]:
    """The value of each kind in pawns, by its name, and an evaluator that uses these values."""
    board, pieces = variant.board, variant.pieces()
    values = _values(variant)
    size = 1 + max(piece.code for piece in pieces)
    value_by_code, sign, is_target = [0.0] * size, [0] * size, [False] * size
    bonus: list[list[float]] = [[0.0] * len(board.cells)] * size
    for piece in (piece for piece in pieces if piece.side):
        is_royal = piece in variant.royals(piece.side)
        is_only_one = (
            piece.name in _extinction_kinds(variant) and len(variant.initial([piece])) == 1
        )
        value_by_code[piece.code] = (
            0.0 if is_royal else _TARGET_VALUE if is_only_one else values[piece.name]
        )
        sign[piece.code], is_target[piece.code] = (
            variant.forward(piece.side),
            is_royal or is_only_one,
        )
        if not is_target[piece.code]:
            bonus[piece.code] = _bonus(variant, piece, values)
    return values, Evaluator(board.files, value_by_code, bonus, sign, is_target)


def _extinction_kinds(variant: Variant) -> list[str]:
    """The kinds that a side must keep, because the rule `extinction` makes it lose otherwise."""
    extinction = variant.rule("extinction")
    if extinction is None or extinction.options.result != "loss":
        return []
    return list(extinction.options.pieces or ())


def _values(variant: Variant) -> dict[str, float]:
    """Values each kind by its mobility on random boards. A capture counts as three moves."""
    board, (own, other) = variant.board, variant.sides
    random, values = Random(0), {}
    friend = variant.pieces(side=own)[-1]
    enemies = [piece for piece in variant.pieces(side=other) if piece not in variant.royals(other)]
    samples = []
    for _ in range(_SAMPLE_BOARDS):
        samples.append(setup := variant.blank())
        for cell in board.cells:
            if random.random() < _OCCUPIED_SHARE:
                setup.put(cell, enemies[-1] if enemies and random.random() < 0.5 else friend)
    for name, kind in variant.kinds.items():
        piece, allowed = (
            variant.pieces([name])[0],
            sorted(kind.within[own] if kind.within else board.cells),
        )
        mobility = 0.0
        # Steps of the golden ratio spread a few cells evenly, whatever the board's width.
        for cell in (
            allowed[int(n * 0.618034 % 1 * len(allowed))]
            for n in range(_SAMPLE_CELLS if allowed else 0)
        ):
            for sample in samples:
                setup = sample.edit()
                setup.put(cell, piece)
                ends = {(move.target, move.captures) for move in setup.moves_from(cell)}
                mobility += sum(3 if captures else 1 for _, captures in ends)
        values[name] = round(0.35 + 0.45 * mobility / _SAMPLE_CELLS / _SAMPLE_BOARDS, 2)
    return values


def _bonus(variant: Variant, piece: Piece, values: dict[str, float]) -> list[float]:
    """A piece's bonus on each cell. It grows toward the centre and toward promotion."""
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
        ranks_to_go = 0 if first is None else max(1, forward * (first - rank))
        bonus.append(
            0.15 * (1 - off_centre)
            + (0 if first is None else 0.25 * gains[first] / ranks_to_go**1.5)
        )
    return bonus
