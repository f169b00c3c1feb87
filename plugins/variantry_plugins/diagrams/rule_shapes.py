"""Asking a variant's rules for their shapes."""

from collections.abc import Mapping
from typing import Any

from variantry import Move, Piece, Value, Variant

from .. import roles
from ..shapes import Bar, Line, Number, Seeds, Shape


def board_shapes(variant: Variant) -> list[Shape]:
    return [shape for rule in variant.having(roles.ShowsShapes) for shape in rule.board_shapes()]


def pits(variant: Variant) -> set[int]:
    return {shape.cell for shape in board_shapes(variant) if isinstance(shape, Seeds)}


def shapes_of(
    variant: Variant, info: Mapping[str, Any], pieces: Mapping[str, Piece]
) -> list[Shape]:
    """Those of a position or of a view of one. A declared value of a cell is a `Number`."""
    cell, found = variant.board.cell, list[Shape]()
    for rule in variant.having(roles.ShowsShapes):
        found += rule.shapes(info, {cell(name) or 0: piece for name, piece in pieces.items()})
    for value in (value for value in variant.values if value.drawn and value.per == "cell"):
        for name, held in info.get(value.name, {}).items():
            found.append(Number(cell(name) or 0, "✓" if held is True else held, value.name))
    return found


def handle_of(variant: Variant, move: Move) -> Bar | Line | None:
    return next(
        filter(None, (rule.handle(move) for rule in variant.having(roles.ShowsShapes))), None
    )


def has_handles(variant: Variant) -> bool:
    return any(
        type(rule).handle is not roles.ShowsShapes.handle
        for rule in variant.having(roles.ShowsShapes)
    )


def drawn_facts(variant: Variant) -> list[str]:
    """The keys of `info()` that need no words, because their rule shows them in its own way."""
    own = (each for rule in variant.having(roles.ShowsShapes) for each in vars(rule).values())
    return [value.name for value in own if isinstance(value, Value) and not value.drawn]
