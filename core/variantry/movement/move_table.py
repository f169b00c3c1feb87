"""Where the two sides' pieces stand, kept up from move to move without a look at every cell."""

from collections.abc import Callable
from typing import Final, final

from ..model.placement import table
from .piece_moves import Reach


@final
class Armies:
    """The reaches of the `first` and the `second` side's pieces, in the order of their cells.

    `codes` is the `placement`, as a `table`.
    """

    __slots__ = ("codes", "first", "placement", "second")

    def __init__(self, placement: bytes, first: list[Reach], second: list[Reach]) -> None:
        self.placement: Final = placement
        self.codes: Final = table(placement)
        self.first: Final = first
        self.second: Final = second


@final
class Graph:
    """Every piece's reach from every cell. `owners` gives a code's side: 1, 2, or 0 for none."""

    def __init__(self, size: int, owners: bytes, build: Callable[[int, int], Reach]) -> None:
        self.size: Final = size
        self.owners: Final = table(owners)
        self.build: Final = build
        # Built on first use: a game on a large board visits a small part of its graph.
        self.reaches: Final[list[Reach | None]] = [None] * (size * len(owners))

    def reach(self, code: int, cell: int) -> Reach:
        reach = self.reaches[code * self.size + cell]
        if reach is None:
            reach = self.reaches[code * self.size + cell] = self.build(code, cell)
        return reach

    def muster(self, placement: bytes) -> Armies:
        armies = Armies(placement, [], [])
        for cell in range(self.size):
            code = placement[cell]
            if self.owners[code] != 0:
                army = armies.first if self.owners[code] == 1 else armies.second
                army.append(self.reach(code, cell))
        return armies

    def regroup(self, old: Armies, placement: bytes, changed: list[int]) -> Armies:
        """The armies on a placement that differs from the old one on those cells at most."""
        first, second, owners = old.first, old.second, self.owners
        for cell in changed:
            code = placement[cell]
            left, came = owners[old.codes[cell]], owners[code]
            if left == 1 or came == 1:
                first = first.copy() if first is old.first else first
                _station(first, cell, self.reach(code, cell) if came == 1 else None)
            if left == 2 or came == 2:
                second = second.copy() if second is old.second else second
                _station(second, cell, self.reach(code, cell) if came == 2 else None)
        return Armies(placement, first, second)


def _station(army: list[Reach], cell: int, reach: Reach | None) -> None:
    """Make `reach` the army's one on that cell, or with None leave it none there."""
    index = 0
    for other in army:
        if other.cell >= cell:
            if other.cell == cell:
                army.pop(index)
            break
        index += 1
    if reach is not None:
        army.insert(index, reach)
