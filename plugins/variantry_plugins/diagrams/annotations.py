"""Arrows and marks, drawn on top of a position."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping

from variantry import Move, VariantryError, quote

from .elements import circle, polygon, through
from .layout import Layout, Point, offset, unit

_GREEN = "#15781b"
_HEAD, _WING = 42, 28  # the length of an arrow's head, and half of its width


def draw_marks(layout: Layout, marks: Iterable[str] | Mapping[str, str]) -> Iterator[str]:
    names = marks.split() if isinstance(marks, str) else marks
    colours = marks if isinstance(marks, Mapping) else dict.fromkeys(names, _GREEN)
    for name, colour in colours.items():
        style = f'stroke="{_colour(colour)}" stroke-width="9" opacity=".75" class="mark"'
        yield circle(*_centre(layout, name), 44, "none", style)


def draw_arrow(layout: Layout, arrow: Move | str | tuple[str, ...]) -> str:
    """An arrow may bend at more cells, as a chain of jumps does. One of no length is a ring."""
    board = layout.board
    if isinstance(arrow, Move):
        cells = [cell for cell in (arrow.origin, *arrow.via, arrow.aim) if cell is not None]
        names = [board.names[cell] for cell in cells * (2 if len(cells) == 1 else 1)]
    else:
        names = board.split(arrow) if isinstance(arrow, str) else list(arrow)
    colour = _colour(names.pop()) if names[2:] and board.cell(names[-1]) is None else _GREEN
    if len(names) < 2:
        raise VariantryError(f"an arrow needs two cells, and may have a colour, not {quote(arrow)}")
    *way, tip = (_centre(layout, name) for name in names)
    if math.dist(way[-1], tip) == 0:
        return next(draw_marks(layout, {names[-1]: colour}))
    x, y = unit(offset(way[-1], tip))
    neck = tip[0] - _HEAD * x, tip[1] - _HEAD * y
    head = [tip, *((neck[0] + wing * y, neck[1] - wing * x) for wing in (_WING, -_WING))]
    shaft = through([*way, (neck[0] + x, neck[1] + y)])
    return (
        f'<g class="arrow" opacity=".7"><path d="{shaft}" fill="none" stroke="{colour}" '
        f'stroke-width="18" stroke-linejoin="round"/>{polygon(head, colour)}</g>'
    )


def _centre(layout: Layout, name: str) -> Point:
    return layout.centres[min(layout.board.read([name]))]


def _colour(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{3,30}|#[0-9A-Fa-f]{3,8}", text):
        raise VariantryError(f'a colour is a name or like "#15781b", not {quote(text)}')
    return text
