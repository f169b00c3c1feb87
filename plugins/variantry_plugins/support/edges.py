"""The edges between the squares of a rectangle, and the ways that walls on them leave open."""

from collections.abc import Iterator
from typing import NamedTuple

from variantry import Board

Corner = tuple[int, int]  # counted from the lower left corner of the board


class Blocked(NamedTuple):
    """Sets of cells, each a number with a bit for each: those with a wall above them, to their
    right, below them and to their left. `corners` are those that a wall touches, and `middles`
    those that it passes through.
    """

    up: int = 0
    right: int = 0
    down: int = 0
    left: int = 0
    corners: int = 0
    middles: int = 0

    def plus(self, other: "Blocked") -> "Blocked":
        return Blocked(*(a | b for a, b in zip(self, other, strict=True)))

    def clashes(self, other: "Blocked") -> bool:
        shared = self.up & other.up or self.right & other.right or self.middles & other.middles
        return bool(shared or self.down & other.down or self.left & other.left)


class Wall(NamedTuple):
    cell: int
    letter: str
    start: Corner
    end: Corner
    blocked: Blocked


class Edges:
    def __init__(self, board: Board) -> None:
        self.board, self.files = board, board.files
        self.everywhere = (1 << len(board.cells)) - 1
        top, right = (0, board.ranks), (board.files, 0)
        whole = (board.files, board.ranks)
        sides = ((0, 0), top), ((0, 0), right), (top, whole), (right, whole)
        self.rim = Blocked()
        for start, end in sides:
            self.rim = self.rim.plus(self._blocked(start, end))

    def walls(self, length: int, on_the_rim: bool) -> Iterator[Wall]:
        """A wall begins above its cell (h), to its right (v), below it (b) or to its left (l). It
        runs to the right, or upward.
        """
        board = self.board
        for cell in board.cells:
            x, y = board.file(cell), board.rank(cell)
            starts = {"h": (x, y + 1), "v": (x + 1, y), "b": (x, y), "l": (x, y)}
            for letter, (a, b) in starts.items():
                is_level = letter in "hb"
                end = (a + length, b) if is_level else (a, b + length)
                is_rim = b in (0, board.ranks) if is_level else a in (0, board.files)
                fits = end[0] <= board.files and end[1] <= board.ranks
                is_named_so = letter in "hv" or (b if is_level else a) == 0
                if fits and is_named_so and (on_the_rim or not is_rim):
                    yield Wall(cell, letter, (a, b), end, self._blocked((a, b), end))

    def _blocked(self, start: Corner, end: Corner) -> Blocked:
        def cells(right: int, up: int) -> int:
            found = (self.board.at(x + right, y + up) for x, y in corners[:-1])
            return sum(1 << cell for cell in found if cell is not None)

        corners = [(x, y) for x in range(start[0], end[0] + 1) for y in range(start[1], end[1] + 1)]
        bits = [1 << y * (self.files + 1) + x for x, y in corners]
        if start[1] == end[1]:
            return Blocked(cells(0, -1), 0, cells(0, 0), 0, sum(bits), sum(bits[1:-1]))
        return Blocked(0, cells(-1, 0), 0, cells(0, 0), sum(bits), sum(bits[1:-1]))

    def steps(self, cells: int, closed: Blocked) -> int:
        """The cells one step from these. `closed` must hold the rim."""
        return (
            (cells & ~closed.up) << self.files
            | (cells & ~closed.down) >> self.files
            | (cells & ~closed.right) << 1
            | (cells & ~closed.left) >> 1
        )

    def distance(self, cells: int, goal: int, closed: Blocked) -> int | None:
        """The fewest steps to the goal, or None if there is no way."""
        steps = 0
        while not cells & goal:
            cells, before, steps = cells | self.steps(cells, closed), cells, steps + 1
            if cells == before:
                return None
        return steps
