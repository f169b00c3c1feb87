"""Geometry: named cells, and a step from cell to cell."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase

from ..errors import VariantryError, quote
from .read_only import SetOnce


class Board(SetOnce):
    """A grid of `files` columns and `ranks` rows.

    Each cell has a number. Cell 0 is the first side's left corner, and the numbers go on rank by
    rank. `cells` holds all the numbers, and `names[cell]` is the name of one, such as "e4".
    `file_names` and `rank_names` hold the names of the files and the ranks.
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
        # The rules' `step` hooks. Old pickles hold them under this name.
        self._shapes: Sequence[Callable[[int, int, int], int | None]] = ()

    def cell(self, name: str) -> int | None:
        """The number of the cell with that name, such as "e4" or "E4". It is None if there is no
        such cell.
        """
        return self._by_name.get(name.lower())

    def read(self, names: Iterable[str]) -> frozenset[int]:
        """The numbers of the cells with those names. Raises VariantryError for a name that is not
        on the board.
        """
        cells = set()
        for name in names.split() if isinstance(names, str) else names:
            if (cell := self.cell(name)) is None:
                raise VariantryError(self._why_not_on_board(name))
            cells.add(cell)
        return frozenset(cells)

    def split(self, text: str) -> list[str]:
        """The names in a text that has nothing between them: "e3d10" gives `["e3", "d10"]`."""
        names = []
        while text:
            ends = range(min(len(text), self._longest_name), 0, -1)
            end = next((end for end in ends if self.cell(text[:end]) is not None), len(text))
            names.append(text[:end])
            text = text[end:]
        return names

    @property
    def _longest_name(self) -> int:
        return max(map(len, self.names))

    def _why_not_on_board(self, name: str) -> str:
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
        """The cell on that file and rank, both counted from 0, or None if there is none."""
        inside = 0 <= file < self.files and 0 <= rank < self.ranks
        return rank * self.files + file if inside else None

    def step(self, cell: int, right: int, up: int) -> int | None:
        """The cell that is `right` files to the right of `cell` and `up` ranks above it, as the
        first side sees the board. It is None if that is off the board. A rule can change the
        answer, for example to join two edges.
        """
        for shape in self._shapes:
            if (target := shape(cell, right, up)) is not None:
                return target
        return self.at(cell % self.files + right, cell // self.files + up)

    def line(self, cell: int, right: int, up: int) -> list[int]:
        """The cells that repeating that step visits, until it leaves the board or loops."""
        visited = {cell: None}
        while (target := self.step(cell, right, up)) is not None and target not in visited:
            visited[cell := target] = None
        return list(visited)[1:]
