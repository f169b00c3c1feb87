"""A position as text for the terminal, in colour or plain."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.text import Text

from variantry import Piece, Position, Seen
from variantry_plugins.diagrams.layout import CELL, Label, Layout, has_squares, seat_layout
from variantry_plugins.diagrams.markings import dots, links, numbers, special_cells
from variantry_plugins.diagrams.scene import scene_of
from variantry_plugins.diagrams.text_grid import TextGrid

from .canvas import Canvas, side_by_side
from .signs import coloured_sign, inks, plain_sign

_LIGHT, _MIDDLE, _DARK, _WOOD, _SPECIAL = "#c9a97a", "#b38d61", "#9a7048", "#d7af6e", "#c98a5a"
_MOVED, _VICTIM, _CHECK, _FOG = "#a9b24f", "#d58c7c", "#d9534f", "#4a4f57"
_LINE, _OUT, _NEUTRAL = "#6b4a22", "#6f6f6f", "#000000"
_CROSSINGS = dict(
    zip(("dr", "dlr", "dl", "dru", "dlu", "ru", "lru", "lu"), "┌┬┐├┤└┴┘", strict=True)
)
_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│╲╱╋·", "+++++++++-|\\/*.")


def draw(
    view: Position | Seen,
    dead: Collection[str],
    *,
    colour: bool,
    unicode: bool = True,
    bottom: str | None = None,
    width: int = 80,
) -> Text:
    """The board with its coordinates, as the side `bottom` sees it. Without `colour` the sides
    differ by their signs alone. Layers lie side by side as far as the `width` allows.
    """
    drawing = _Drawing(view, dead, colour and unicode, unicode, bottom)
    blocks = [drawing.layer(layer) for layer in drawing.layout.layers]
    text = side_by_side(blocks + _key_to_numbers(drawing.layout), width)
    if not unicode:
        text.plain = text.plain.translate(_ASCII)
    return text


def _key_to_numbers(layout: Layout) -> list[list[Text]]:
    if not (by_cell := numbers(layout.variant)):
        return []
    canvas, grid = Canvas(), TextGrid(layout, layout.board.cells, 3)
    for cell, number in by_cell.items():
        canvas.put(*grid.spot(layout.centres[cell]), f"{number:2}")
    return [[*canvas.lines(), Text("The squares' numbers")]]


class _Drawing:
    def __init__(
        self,
        view: Position | Seen,
        dead: Collection[str],
        colour: bool,
        unicode: bool,
        bottom: str | None,
    ) -> None:
        self.scene = scene = scene_of(view)
        self.variant, self.board = variant, board = scene.variant, scene.variant.board
        self.layout, self.colour = seat_layout(variant, bottom), colour
        self.inks = inks(variant) | dict.fromkeys(scene.out, _OUT)
        self.special, self.dots = special_cells(variant), dots(variant)
        signs = {piece: self._sign(piece, unicode) for piece in variant.pieces()}
        self.signs = {cell: signs[piece] for cell, piece in scene.pieces.items()}
        self.signs |= dict.fromkeys(board.read(dead), "×" if colour else "#")
        self.signs |= dict.fromkeys(scene.unknown, "?")
        if not self.layout.labels:  # nothing else says what the cells are called
            self.signs = dict(enumerate(board.names)) | self.signs
        self.width = max(map(cell_len, [*signs.values(), *self.signs.values()]))
        self.backgrounds = dict.fromkeys(self.special, _SPECIAL)
        for cells, background in (
            (scene.unknown, _FOG),
            (scene.moved, _MOVED),
            (scene.victims, _VICTIM),
            (scene.checked, _CHECK),
        ):
            self.backgrounds |= dict.fromkeys(cells, background)
        self.has_points = variant.display.style == "lines"
        has_more_lines = variant.display.gap is not None or variant.display.diagonals is not None
        self.is_wide = self.has_points and (has_more_lines or (colour and not has_squares(board)))
        self.links = links(variant) if colour or self.is_wide else []

    def _sign(self, piece: Piece, unicode: bool) -> str:
        if self.colour:
            return coloured_sign(self.variant, piece)
        if piece.side in self.scene.out:
            return "-" + piece.letter * (len(self.variant.kinds) > 1)
        return plain_sign(self.variant, piece, unicode)

    def layer(self, layer: int) -> list[Text]:
        layout, canvas = self.layout, Canvas()
        cells, labels = layout.layers[layer], [x for x in layout.labels if x.layer == layer]
        widest = max([self.width, *(len(x.text) for x in labels if abs(x.outward[1]) > 0.7)])
        pitch = max(4 * self.is_wide, widest + 1 + (self.colour and not self.has_points))
        grid = TextGrid(layout, cells, pitch, 1 + self.is_wide)
        spots = {cell: grid.spot(layout.centres[cell]) for cell in cells}
        empty = self._points(canvas, spots) if self.has_points else self._cells(canvas, spots, grid)
        for cell, (row, column) in spots.items():
            canvas.put(row, column, self.signs.get(cell, empty[cell]), self._style(cell))
        for label in labels:
            self._label(canvas, grid, label, [row for row, _ in spots.values()])
        lines = canvas.lines()
        if self.board.layers > 1:
            lines.insert(0, Text(f"   {self.board.layer_names[layer]}".center(lines[0].cell_len)))
        return lines

    def _style(self, cell: int | None) -> str:
        if not self.colour:
            return ""
        if cell is None:
            return f"{_LINE} on {_WOOD}"
        ink, background = "#8a9099" if cell in self.scene.unknown else _LINE, _WOOD
        if piece := self.scene.pieces.get(cell):
            ink = "bold " + self.inks.get(piece.side or "", _NEUTRAL)
        if self.variant.display.style == "squares":
            shade, lightest = self.board.colour(cell), self.board.lattice.colours - 1
            background = _LIGHT if shade >= lightest else _MIDDLE if shade else _DARK
        return f"{ink} on {self.backgrounds.get(cell, background)}"

    def _cells(
        self, canvas: Canvas, spots: dict[int, tuple[int, int]], grid: TextGrid
    ) -> dict[int, str]:
        """Paints the cells, and returns the sign of each for when it is empty."""
        for cell, (row, column) in spots.items() if self.colour else ():
            rows, columns = range(row, row + grid.tall), range(column - 1, column - 1 + grid.wide)
            canvas.fill(rows, columns, " ", self._style(cell))
        usual = " " if self.colour and self.variant.display.style == "squares" else "."
        return {cell: "+" if cell in self.special else usual for cell in spots}

    def _points(self, canvas: Canvas, spots: dict[int, tuple[int, int]]) -> dict[int, str]:
        """Draws the lines, and returns the sign of each point for when it is empty."""
        style, ways = self._style(None), {cell: set[str]() for cell in spots}
        rows = [row for row, _ in spots.values()]
        for row in range(min(rows), max(rows) + 1) if self.colour else ():
            near = [x for y, x in spots.values() if abs(y - row) <= (row not in rows)] or [0]
            across = range(min(near) - 1, max(near) + self.width + 1)
            canvas.fill(range(row, row + 1), across, " ", style)
        for pair in (pair for pair in self.links if pair[0] in spots):
            first, second = sorted(pair, key=spots.__getitem__)
            (top, left), (low, right) = spots[first], spots[second]
            if top == low:
                canvas.fill(range(top, top + 1), range(left, right), "─", style)
            elif low - top == 2:
                sign = "│" if left == right else "╲" if left < right else "╱"
                canvas.put(top + 1, (left + right) // 2, sign, style)
            if top == low or left == right:
                ways[first].add("r" if top == low else "d")
                ways[second].add("l" if top == low else "u")
        return {cell: self._point(cell, "".join(sorted(own))) for cell, own in ways.items()}

    def _point(self, cell: int, ways: str) -> str:
        is_marked = cell in self.dots or cell in self.special
        if not self.links:
            return ".+"[is_marked]
        return "╋" if is_marked else _CROSSINGS.get(ways, "┼") if has_squares(self.board) else "·"

    def _label(self, canvas: Canvas, grid: TextGrid, label: Label, rows: list[int]) -> None:
        (row, column), (far_row, far_column) = grid.spot(label.end), grid.spot(label.at(CELL))
        size = len(label.text)
        if far_row == row:
            column += self.width + 2 if far_column > column else -size - 2
        elif far_column == column:  # in one row, so that they are not taken for pieces
            row = min(rows) - 1 if far_row < row else max(rows) + (grid.tall if self.colour else 1)
        else:
            row += 1 if far_row > row else -1
            column = far_column - (size - 1) * (far_column < column)
        canvas.put(row, column, label.text)
