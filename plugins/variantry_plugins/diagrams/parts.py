"""A variant's board and pieces as separate pictures, for a client that puts them together."""

from typing import Any

from variantry import Variant

from .colours import cell_colour
from .elements import FONT
from .empty_board import background, empty_board, margins
from .layout import CELL, MARGIN, Layout, Point
from .markings import borders, links, numbers, special_cells
from .pieces import draw_piece


def board_and_piece_images(variant: Variant) -> dict[str, Any]:
    """SVG documents of the empty `board` and of the `pieces`, and the `geometry` of that board.

    Each of these is a list with an entry for each side, in which that side is at the bottom.
    `pieces` has such a list for each FEN token, and `dead_pieces` has the same for a side that is
    out. A piece is a square that is one cell wide, to be centred on its cell. `margin` is the width
    of the border around the board, measured in cells.
    """
    layouts = [Layout(variant, side) for side in variant.sides]

    def pieces(is_out: bool) -> dict[str, list[str]]:
        box = 0, 0, CELL, CELL
        return {
            piece.token: [_document(box, draw_piece(each, piece, is_out)) for each in layouts]
            for piece in variant.pieces()
        }

    return {
        "margin": MARGIN / CELL,
        "board": [
            _document(_box(each), background(each, _box(each)) + "".join(empty_board(each)))
            for each in layouts
        ],
        "geometry": list(map(geometry, layouts)),
        "pieces": pieces(is_out=False),
        "dead_pieces": pieces(is_out=True) if variant.sides[2:] else {},
    }


def geometry(layout: Layout) -> dict[str, Any]:
    """Where everything lies in the picture of a board, as plain data.

    A point is `[x, y]`, where y grows downward and neighbouring cells are `cell_size` apart. `box`
    is the left, top, width and height of the picture. `labels` name the files and ranks. If there
    are none, each cell should show its own name. `lines` join the points of a board of lines.
    `marked` has the special cells, and `borders` the edges that the sides must join. In both, a
    `side` is None if it is not for one side alone. `numbers` are those by which moves are written.
    A cell may have a `lane`, which is the places for the pieces of its pile, or the two ends of a
    long `pit`.
    """
    variant, board, names = layout.variant, layout.board, layout.board.names
    return {
        "cell_size": CELL,
        "box": list(_box(layout)),
        "cells": [
            {
                "name": name,
                "layer": board.layer(cell),
                "centre": _whole(layout.centres[cell]),
                "outline": list(map(_whole, layout.outlines[cell])),
                "colour": cell_colour(variant, cell),
            }
            | _room(layout, cell)
            for cell, name in enumerate(names)
        ],
        "labels": [{"text": each.text, "at": _whole(each.at())} for each in layout.labels],
        "layers": [
            {"name": name, "box": [round(x), round(y), round(right - x), round(low - y)]}
            for layer, name in enumerate(board.layer_names or [""])
            for x, y, right, low in ([layout.box(layer)] if layer in layout.layers else [])
        ],
        "lines": [[names[a], names[b]] for a, b in links(variant)],
        "numbers": {names[cell]: number for cell, number in numbers(variant).items()},
        "marked": [{"cell": names[c], "side": side} for c, side in special_cells(variant).items()],
        "borders": [
            {"cells": [names[cell] for cell in sorted(cells)], "side": side}
            for side, cells in borders(variant)
        ],
    }


def _room(layout: Layout, cell: int) -> dict[str, Any]:
    if cell in layout.lanes:
        return {"lane": list(map(_whole, layout.lanes[cell]))}
    return {"pit": list(map(_whole, layout.spine(cell)))} if cell in layout.rooms else {}


def _whole(point: Point) -> list[int]:
    return [round(point[0]), round(point[1])]


def _box(layout: Layout) -> tuple[int, int, int, int]:
    margin, above = margins(layout)
    return -margin, -above, layout.width + 2 * margin, layout.height + above + margin


def _document(box: tuple[int, ...], body: str) -> str:
    numbers = " ".join(map(str, box))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{numbers}" {FONT}>{body}</svg>'
