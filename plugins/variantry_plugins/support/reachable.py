"""What can ever happen in a variant, for the warnings about a rule that can never act."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from variantry import Move, Piece, Ray, Variant

from .. import roles
from .other_rules import alters_moves, has_own_parts, with_hooks
from .phrases import series


@lru_cache(4)
def reachable(variant: Variant) -> dict[tuple[Piece, int], list[Move]]:
    """Each piece on each cell that it might ever stand on, with its moves from there."""
    cells, pieces = variant.board.cells, variant.pieces()
    spots = [(piece, cell) for piece in pieces for cell in variant.initial([piece])]
    spots += (
        (piece, cell) for piece in pieces for cell in cells if variant.may_appear(piece, cell)
    )
    found: dict[tuple[Piece, int], list[Move]] = {}
    for spot in spots:
        if spot not in found:
            found[spot] = variant.reach(*spot)
            spots += ((m.becomes or spot[0], m.target) for m in found[spot] if m.target is not None)
    return found


def in_play(variant: Variant, names: Iterable[str]) -> list[str]:
    """Those kinds that might ever stand on the board. `check` warns of the others by itself."""
    present = {piece.name for piece, _ in reachable(variant)}
    return [name for name in names if name in present]


def possible_moves(variant: Variant) -> list[Move]:
    """The moves of pieces that might ever be played."""
    return [move for moves in reachable(variant).values() for move in moves]


def may_end_on(variant: Variant, piece: Piece, cell: int) -> bool:
    """Whether a move to the cell can leave the piece as it is. A promotion may not."""
    moves = variant.expand(Move("?", piece, cell, cell))
    return any(move.becomes in (None, piece) for move in moves)


def can_capture_somehow(variant: Variant) -> bool:
    return alters_moves(variant) or any(move.captures for move in possible_moves(variant))


def warn_unless_pieces_appear(variant: Variant) -> Iterator[str]:
    cells = variant.board.cells
    if not any(variant.may_appear(piece, cell) for piece in variant.pieces() for cell in cells):
        yield "no rule brings a new piece onto the board; add one such as placing or hands"


def warn_unless_used(variant: Variant, letters: Iterable[str]) -> Iterator[str]:
    """For a rule that only adds these letters to Betza notation."""
    legs = (leg for kind in variant.kinds.values() for way in kind.moves for leg in way.legs)
    if {letter for leg in legs for letter in leg.modifiers}.isdisjoint(letters):
        yield f"no piece has {series(letters)} in its moves"


def some_move_leaves(variant: Variant, piece: Piece, cells: Container[int | None]) -> bool:
    """Whether a move of any piece, on any board, leaves this piece on one of the cells."""
    return any(
        move.target in cells and (move.becomes or mover) is piece
        for mover in variant.pieces(side=piece.side)
        for cell in variant.board.cells
        for move in variant.reach(mover, cell)
    )


def every_move(variant: Variant) -> list[Move] | None:
    """Moves like all that might be played, but for their tags. It is None if those are unknown."""
    known = (
        roles.Castling,
        roles.Gating,
        roles.EnPassant,
        roles.Passing,
        roles.Placing,
        roles.Reserve,
    )
    if with_hooks(variant, "add_moves", "alter_moves", but=known) or has_own_parts(variant):
        return None
    moves, board = possible_moves(variant), variant.board
    for piece, cell in reachable(variant):
        if variant.may_appear(piece, cell):
            moves += variant.expand(Move("?", piece, None, cell))
        if any(piece.name in rule.castling_pieces() for rule in variant.having(roles.Castling)):
            ends = (end for leap in board.edges for end in board.line(cell, *leap))
            moves += (Move("?", piece, cell, end) for end in ends)
    return None if any(ray.gate for ray in _added(variant)) else moves


def _added(variant: Variant) -> Iterator[Ray]:
    for add_rays in variant.hooks("add_rays").values():
        for spot in reachable(variant):
            yield from add_rays(*spot) or ()
