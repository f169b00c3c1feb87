"""The moves of every piece from every cell, and the lists of the pieces in a position."""

from collections.abc import Callable
from typing import Final, final

from ..model.compiled import lookup_table
from .piece_moves import PieceMoves


@final
class PieceLists:
    """The moves of the `first` and the `second` side's pieces, in the order of their cells.

    With more than two sides, all are in `first`. `codes` is the `placement`, as a `lookup_table`.
    """

    __slots__ = ("codes", "first", "placement", "second")

    def __init__(self, placement: bytes, first: list[PieceMoves], second: list[PieceMoves]) -> None:
        self.placement: Final = placement
        self.codes: Final = lookup_table(placement)
        self.first: Final = first
        self.second: Final = second


@final
class MoveTable:
    """`owners` gives the side of each piece code: 1, 2, or 0 for none."""

    def __init__(self, size: int, owners: bytes, compile: Callable[[int, int], PieceMoves]) -> None:
        self.size: Final = size
        self.owners: Final = lookup_table(owners)
        self.compile: Final = compile
        # Filled on first use: a game on a large board needs a small part of its table.
        self.entries: Final[list[PieceMoves | None]] = [None] * (size * len(owners))

    def moves(self, code: int, cell: int) -> PieceMoves:
        entry = self.entries[code * self.size + cell]
        if entry is None:
            entry = self.entries[code * self.size + cell] = self.compile(code, cell)
        return entry

    def build_lists(self, placement: bytes) -> PieceLists:
        lists = PieceLists(placement, [], [])
        for cell in range(self.size):
            code = placement[cell]
            if self.owners[code] != 0:
                pieces = lists.first if self.owners[code] == 1 else lists.second
                pieces.append(self.moves(code, cell))
        return lists

    def update_lists(self, old: PieceLists, placement: bytes, changed: list[int]) -> PieceLists:
        """The lists for a placement that differs from the old one on those cells at most."""
        first, second, owners = old.first, old.second, self.owners
        for cell in changed:
            code = placement[cell]
            left, came = owners[old.codes[cell]], owners[code]
            if left == 1 or came == 1:
                first = first.copy() if first is old.first else first
                _replace(first, cell, self.moves(code, cell) if came == 1 else None)
            if left == 2 or came == 2:
                second = second.copy() if second is old.second else second
                _replace(second, cell, self.moves(code, cell) if came == 2 else None)
        return PieceLists(placement, first, second)


def _replace(pieces: list[PieceMoves], cell: int, new: PieceMoves | None) -> None:
    """Take the entry for that cell out of the list, and put in the new one if there is one."""
    index = 0
    for other in pieces:
        if other.cell >= cell:
            if other.cell == cell:
                pieces.pop(index)
            break
        index += 1
    if new is not None:
        pieces.insert(index, new)
