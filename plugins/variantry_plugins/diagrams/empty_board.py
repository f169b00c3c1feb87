"""Drawing the empty board: its cells or lines, its markings and its labels."""

from collections.abc import Iterator

from ..shapes import Seeds
from ..support.directions import has_points
from .colours import LIGHT_CELL, LINE, WOOD, cell_colour, side_colours
from .elements import circle, fitted, label, polygon, rect, stroke, through
from .layout import CELL, MARGIN, Layout, Point, bounds, offset, unit
from .markings import border_edges, dots, lane_shades, links, numbers, special_cells
from .point_names import name_places
from .rule_shapes import board_shapes
from .state import above_the_pieces, below_the_pieces, pit

_BORDER, _RIVER, _SPECIAL = "#4a3626", "#c3cfb4", "#8a3b1c"
_LANES, _TRAY = ("#f6e9cb", "#a8552f"), "#b98d52"
_MARKED = 'opacity=".75" class="special"'
_TITLE_HEIGHT = 24


def margins(layout: Layout) -> tuple[int, int]:
    """The width of the border, and its height above the board, where layers have their names."""
    return MARGIN, MARGIN + _TITLE_HEIGHT * (layout.board.layers > 1)


def background(layout: Layout, box: tuple[float, float, float, float]) -> str:
    """The border, which fills the box of the whole picture."""
    is_plain = layout.variant.display.style == "lines" or bool(border_edges(layout))
    return rect(*box, WOOD if is_plain else _BORDER, 'rx="14"')


def empty_board(layout: Layout) -> Iterator[str]:
    has_lines, edges = layout.variant.display.style == "lines", border_edges(layout)
    colours = side_colours(layout.variant)
    for side, edge in edges:
        yield stroke(through(edge), colours.get(side or "", _SPECIAL), 26, 'class="border"')
    is_loose = has_points(layout.board) and not layout.board.lines
    for cell, side in special_cells(layout.variant).items() if is_loose else ():
        yield stroke(through(layout.spine(cell)), colours.get(side or "", _SPECIAL), 98, _MARKED)
    yield from _points(layout) if is_loose else _lines(layout) if has_lines else _cells(layout)
    for cell, side in () if is_loose else special_cells(layout.variant).items():
        ring = through(_shrunk(layout.outlines[cell], layout.centres[cell])) + "z"
        yield stroke(ring, colours.get(side or "", _SPECIAL), 6, _MARKED)
    shapes = board_shapes(layout.variant)
    yield from (pit(layout, shape.cell) for shape in shapes if isinstance(shape, Seeds))
    shapes = [shape for shape in shapes if not isinstance(shape, Seeds)]
    yield from below_the_pieces(layout, shapes)
    yield from above_the_pieces(layout, shapes, layout.board.cells)
    yield from _labels(layout, LINE if has_lines or edges else LIGHT_CELL, 8 * bool(edges))


def _shrunk(outline: list[Point], centre: Point) -> list[Point]:
    return [(0.85 * x + 0.15 * centre[0], 0.85 * y + 0.15 * centre[1]) for x, y in outline]


def _cells(layout: Layout) -> Iterator[str]:
    variant, by_colour = layout.variant, dict[str, str]()
    for cell, outline in enumerate(layout.outlines):
        colour = cell_colour(variant, cell)
        by_colour[colour] = f"{by_colour.get(colour, '')}{through(outline)}z"
    for colour, data in by_colour.items():
        edge, width = (LINE, 3) if variant.display.style == "grid" else (colour, 0.5)
        yield f'<path d="{data}" fill="{colour}" stroke="{edge}" stroke-width="{width}"/>'


def _points(layout: Layout) -> Iterator[str]:
    """With no lines, a point is a round field. A lane is a long triangle, or if special a tray."""
    shades = lane_shades(layout)
    for cell in layout.board.cells:
        if cell not in shades:
            colour = _TRAY if cell in layout.lanes else _LANES[0]
            yield stroke(through(layout.spine(cell)), colour, 88, 'class="point"')
            continue
        (a, b), (x, y) = ends = layout.spine(cell)
        right, down = (48 * part for part in unit(offset(*ends)))
        base = [(a - right + way * down, b - down - way * right) for way in (1, -1)]
        edge = f'stroke="{LINE}" stroke-width="2" class="lane"'
        yield polygon([*base, (x + right, y + down)], _LANES[shades[cell]], edge)


def _lines(layout: Layout) -> Iterator[str]:
    variant, board, centres = layout.variant, layout.board, layout.centres
    gap = variant.display.gap or 0
    if board.is_rectangle and 0 < gap < board.ranks:
        left, top, right, low = bounds(
            [centres[cell] for cell in board.cells if board.rank(cell) in (gap - 1, gap)]
        )
        yield rect(left, top, right - left, low - top, _RIVER)
    yield stroke("".join(through([centres[a], centres[b]]) for a, b in links(variant)), LINE, 3)
    if board.is_rectangle:
        edge = f'stroke="{LINE}" stroke-width="6"'
        yield rect(CELL / 2, CELL / 2, layout.width - CELL, layout.height - CELL, "none", edge)
    points = board.cells if has_points(board) else dots(variant)
    yield from (circle(*centres[cell], 10, LINE) for cell in points)


def _labels(layout: Layout, colour: str, away: int) -> Iterator[str]:
    board = layout.board
    for each in layout.labels:
        x, y = each.at()
        x, y = round(x + away * each.outward[0]), round(y + away * each.outward[1])
        yield label(each.text, x, y, 36 if colour == LINE else 30, colour, 400)
    if not layout.labels and has_points(board):
        for name, (x, y) in zip(board.names, name_places(layout), strict=True):
            yield fitted(name, x, y, 28, LINE, 5)
    elif not layout.labels:
        for name, (x, y) in zip(board.names, layout.centres, strict=True):
            yield label(name, x, y, 30, LINE, 400)
    for cell, number in numbers(layout.variant).items():
        x, y = layout.centres[cell]
        yield label(str(number), x - 35, y - 38, 21, LIGHT_CELL, 400)
    for layer in layout.layers if board.layers > 1 else ():
        left, top, right, _ = layout.box(layer)
        yield label(board.layer_names[layer], (left + right) / 2, top - 38, 48, colour)
