"""Shapes as plain data. A point is `[x, y]` in the picture that `variant_view` describes."""

from typing import Any

from ..diagrams.layout import Layout
from ..shapes import Bar, Die, Line, Pile, Shape


def shape_view(layout: Layout, shape: Shape) -> dict[str, Any]:
    view: dict[str, Any] = {"shape": type(shape).__name__.lower()}
    if isinstance(shape, Bar | Line):
        points = (shape.start, shape.end) if isinstance(shape, Bar) else shape.points
        view["points"] = [[round(x), round(y)] for x, y in map(layout.point, points)]
        return view | ({"is_arrow": shape.is_arrow} if isinstance(shape, Line) else {})
    view |= vars(shape)
    if isinstance(shape, Pile):
        view["pieces"] = [piece.token for piece in shape.pieces]
    return view if isinstance(shape, Die) else view | {"cell": layout.board.names[shape.cell]}
