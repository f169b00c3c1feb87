"""Geometry: named cells, and a step from cell to cell."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase

from ..errors import VariantryError, quote


class Board:
    """A grid of `files` by `ranks`, numbered rank by rank from the first side's left corner.

    `cells` are those numbers, and `names[cell]` is a name such as "e4".
    """

    def __init__(
        self,
        files: int,
        ranks: int,
        first_rank: int = 1,
        file_letters: str = ascii_lowercase,
        rank_letters: str = "",
    ) -> None:
        self.files = files
        self.ranks = ranks
        self.cells = range(files * ranks)
        self.file_names = tuple(file_letters[:files])
        self.rank_names = tuple(
            rank_letters[:ranks] or map(str, range(first_rank, first_rank + ranks))
        )
        self.names = tuple(file + rank for rank in self.rank_names for file in self.file_names)
        self._by_name = {name.lower(): cell for cell, name in enumerate(self.names)}
        self._shapes: Sequence[Callable[[int, int, int], int | None]] = ()

    def cell(self, name: str) -> int | None:
        """The cell of that name, in either letter case."""
        return self._by_name.get(name.lower())

    def read(self, names: Iterable[str]) -> frozenset[int]:
        """The cells of those names. Raises VariantryError for one that is off the board."""
        cells = set()
        for name in names.split() if isinstance(names, str) else names:
            if (cell := self.cell(name)) is None:
                raise VariantryError(self._off_board(name))
            cells.add(cell)
        return frozenset(cells)

    def _off_board(self, name: str) -> str:
        return (
            f"{quote(name)} is off the board, which runs from {self.names[0]} to {self.names[-1]}"
        )

    def file(self, cell: int) -> int:
        """The cell's file, counted from 0."""
        return cell % self.files

    def rank(self, cell: int) -> int:
        """The cell's rank, counted from 0."""
        return cell // self.files

    def at(self, file: int, rank: int) -> int | None:
        """The cell at a file and rank counted from 0, or None off the board."""
        inside = 0 <= file < self.files and 0 <= rank < self.ranks
        return rank * self.files + file if inside else None

    def step(self, cell: int, right: int, up: int) -> int | None:
        """Where a leap from `cell` lands, as the first side faces. Rules may reshape this."""
        for shape in self._shapes:
            if (target := shape(cell, right, up)) is not None:
                return target
        return self.at(cell % self.files + right, cell // self.files + up)

    def line(self, cell: int, right: int, up: int) -> list[int]:
        """The cells that repeating a leap visits, until it leaves the board or comes round."""
        visited = {cell: None}
        while (target := self.step(cell, right, up)) is not None and target not in visited:
            visited[cell := target] = None
        return list(visited)[1:]
