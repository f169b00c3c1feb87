"""Drawing the empty board: its squares or lines, and the names of its files and ranks."""

from collections.abc import Iterator

from variantry import Variant

from ..support.star_points import star_points
from .pieces import label

CELL = 100  # the width and height of a cell, in SVG units
MARGIN = 56
_LIGHT, DARK, _BORDER = "#efdcb7", "#b58a5e", "#4a3626"
_WOOD, _LINE, _RIVER = "#e6bf7c", "#5c4321", "#c3cfb4"


class EmptyBoard:
    def __init__(self, variant: Variant, flip: bool) -> None:
        self.variant = variant
        self.board = variant.board
        self.flip = flip
        self.has_lines = variant.display.style == "lines"
        self.width, self.height = self.board.files * CELL, self.board.ranks * CELL

    def centre(self, file: int, rank: int) -> tuple[int, int]:
        x, y = file * CELL + CELL // 2, self.height - rank * CELL - CELL // 2
        return (self.width - x, self.height - y) if self.flip else (x, y)

    def cell_centre(self, cell: int) -> tuple[int, int]:
        return self.centre(self.board.file(cell), self.board.rank(cell))

    def elements(self, top: int = MARGIN) -> Iterator[str]:
        """The board's SVG elements. `top` is the height of the border above and below it."""
        width, height = self.width + 2 * MARGIN, self.height + 2 * top
        yield rect(-MARGIN, -top, width, height, _WOOD if self.has_lines else _BORDER, 'rx="14"')
        yield from self.lines() if self.has_lines else self.squares()
        yield from self.coordinates()

    def squares(self) -> Iterator[str]:
        for cell in self.board.cells:
            x, y = self.cell_centre(cell)
            light = (self.board.file(cell) + self.board.rank(cell)) % 2
            if self.variant.display.style == "grid":
                yield rect(x - 50, y - 50, CELL, CELL, _WOOD, f'stroke="{_LINE}" stroke-width="3"')
            else:
                yield rect(x - 50, y - 50, CELL, CELL, _LIGHT if light else DARK)

    def lines(self) -> Iterator[str]:
        board, display = self.board, self.variant.display
        right, top = board.files - 1, board.ranks - 1
        gap = display.gap if display.gap and display.gap <= top else None
        ends = [((0, rank), (right, rank)) for rank in range(board.ranks)]
        for file in range(board.files):
            spans = [(0, gap - 1), (gap, top)] if gap and 0 < file < right else [(0, top)]
            ends += [((file, low), (file, high)) for low, high in spans]
        if gap:
            y = min(self.centre(0, gap)[1], self.centre(0, gap - 1)[1])
            yield rect(CELL // 2, y, self.width - CELL, CELL, _RIVER)
        for block in filter(None, (display.diagonals or {}).values()):
            (left, low), (far, high) = (
                (board.file(c), board.rank(c)) for c in (min(block), max(block))
            )
            ends += [((left, low), (far, high)), ((left, high), (far, low))]
        path = "".join("M{} {}L{} {}".format(*self.centre(*a), *self.centre(*b)) for a, b in ends)
        yield f'<path d="{path}" stroke="{_LINE}" stroke-width="3" stroke-linecap="round"/>'
        edge = f'stroke="{_LINE}" stroke-width="6"'
        yield rect(50, 50, self.width - CELL, self.height - CELL, "none", edge)
        for cells in star_points(board).values() if display.dots else ():
            yield from (circle(*self.cell_centre(cell), 10, _LINE) for cell in cells)

    def coordinates(self) -> Iterator[str]:
        colour, size = (_LINE, 36) if self.has_lines else (_LIGHT, 30)
        for file, name in enumerate(self.board.file_names):
            yield label(name, self.centre(file, 0)[0], self.height + 26, size, colour, 400)
        for rank, name in enumerate(self.board.rank_names):
            yield label(name, -28, self.centre(0, rank)[1], size, colour, 400)


def rect(x: int, y: int, width: int, height: int, fill: str, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {more}/>'


def circle(x: int, y: int, radius: int, fill: str, more: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {more}/>'
