"""Two royal pieces that are alone on the board for good, and so can be tried on every two cells."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from variantry import Move, Piece, Setup, Variant, View

MAX_CELLS = 200  # on a larger board, trying every arrangement takes too long


def lone_royals(view: View) -> tuple[Piece, Piece] | None:
    """Each side's one, if there is no other piece and never can be."""
    variant, pieces = view.variant, view.pieces().values()
    royals = [piece for side in variant.sides for piece in pieces if piece in variant.royals(side)]
    if len(variant.sides) == len(pieces) == len({piece.side for piece in royals}) == 2:
        return (royals[0], royals[1]) if _stay_alone(variant, tuple(royals)) else None
    return None


@lru_cache(16)
def _stay_alone(variant: Variant, royals: tuple[Piece, ...]) -> bool:
    cells = variant.board.cells
    if len(cells) > MAX_CELLS:
        return False
    moves = (variant.expand(Move("?", piece, cell, cell)) for piece in royals for cell in cells)
    reach = (variant.reach(piece, cell) for piece in royals for cell in cells)
    return not (
        any(variant.may_appear(piece, cell) for piece in variant.pieces() for cell in cells)
        or any(move.becomes or move.adds for each in (*moves, *reach) for move in each)
    )


def arrangements(variant: Variant, royals: tuple[Piece, Piece]) -> Iterator[Setup]:
    for cells in permutations(variant.board.cells, 2):
        setup = variant.blank()
        for cell, piece in zip(cells, royals, strict=True):
            setup.put(cell, piece)
        yield setup
