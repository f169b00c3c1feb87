"""Arrows and marks, drawn on top of a position."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping

from variantry import Move, VariantryError, quote

from .empty_board import EmptyBoard, circle

_GREEN = "#15781b"
_HEAD = 42  # the length of an arrow's head


def draw_marks(picture: EmptyBoard, marks: Iterable[str] | Mapping[str, str]) -> Iterator[str]:
    names = marks.split() if isinstance(marks, str) else marks
    colours = marks if isinstance(marks, Mapping) else dict.fromkeys(names, _GREEN)
    for name, colour in colours.items():
        style = f'stroke="{_colour(colour)}" stroke-width="9" opacity=".75" class="mark"'
        yield circle(*_centre(picture, name), 44, "none", style)


def draw_arrow(picture: EmptyBoard, arrow: Move | str | tuple[str, ...]) -> str:
    board = picture.board
    if isinstance(arrow, Move):
        cells = [cell for cell in (arrow.origin, arrow.target) if cell is not None]
        parts = [board.names[cell] for cell in cells[:1] + cells[-1:]]
    else:
        parts = board.split(arrow) if isinstance(arrow, str) else list(arrow)
    if len(parts) not in (2, 3):
        raise VariantryError(f"an arrow needs two cells, and may have a colour, not {quote(arrow)}")
    tail, tip, colour = [*parts, _GREEN][:3]
    (x, y), (tip_x, tip_y) = _centre(picture, tail), _centre(picture, tip)
    if (length := math.hypot(tip_x - x, tip_y - y)) == 0:
        return next(draw_marks(picture, {tip: colour}))
    neck, angle = length - _HEAD, math.degrees(math.atan2(tip_y - y, tip_x - x))
    return (
        f'<path d="M0 -9H{neck:.0f}V-28L{length:.0f} 0L{neck:.0f} 28V9H0z" class="arrow" '
        f'opacity=".7" fill="{_colour(colour)}" '
        f'transform="translate({x} {y}) rotate({angle:.1f})"/>'
    )


def _centre(picture: EmptyBoard, name: str) -> tuple[int, int]:
    return picture.cell_centre(min(picture.board.read([name])))


def _colour(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{3,30}|#[0-9A-Fa-f]{3,8}", text):
        raise VariantryError(f'a colour is a name or like "#15781b", not {quote(text)}')
    return text
