"""Shapes as plain data. A point is `[x, y]` in the picture that `variant_view` describes."""

from functools import cached_property
from typing import Any

from variantry import Variant

from ..diagrams.layout import Layout
from ..shapes import Bar, Die, Line, Pile, Shape


class ShapeViews:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant

    @cached_property
    def _layout(self) -> Layout:
        """It takes time, and only bars and lines need it."""
        return Layout(self.variant)

    def of(self, shape: Shape) -> dict[str, Any]:
        view: dict[str, Any] = {"shape": type(shape).__name__.lower()}
        if isinstance(shape, Bar | Line):
            points = (shape.start, shape.end) if isinstance(shape, Bar) else shape.points
            view["points"] = [[round(x), round(y)] for x, y in map(self._layout.point, points)]
            return view | ({"is_arrow": shape.is_arrow} if isinstance(shape, Line) else {})
        view |= vars(shape)
        if isinstance(shape, Pile):
            view["pieces"] = [piece.token for piece in shape.pieces]
        if not isinstance(shape, Die):
            view["cell"] = self.variant.board.names[shape.cell]
        return view
