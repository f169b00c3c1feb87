"""The shapes by which a rule draws its state. The terminal, SVG and the page all show them.

A point is `(x, y)` as in `Board.centre`: neighbouring cells are 1 apart, and y grows upward.
"""

from dataclasses import dataclass

from variantry import Piece

__all__ = ["Bar", "Die", "Line", "Number", "Pile", "Point", "Seeds", "Shape"]

Point = tuple[float, float]


@dataclass(frozen=True)
class Number:
    """A number on a cell, or a very short word. `name` says what it counts."""

    cell: int
    value: int | str
    name: str = ""


@dataclass(frozen=True)
class Seeds:
    """A pit that holds so many seeds. On the empty board it is only the pit."""

    cell: int
    count: int


@dataclass(frozen=True)
class Pile:
    """The pieces on a cell, from the lowest to the one on top.

    On the empty board it asks for a lane, in which the pieces lie side by side. It gets one if the
    board is of points with no lines, and has the room.
    """

    cell: int
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Bar:
    """A thick stroke, such as a wall."""

    start: Point
    end: Point


@dataclass(frozen=True)
class Line:
    """A thin stroke through some points. It may end in the head of an arrow."""

    points: tuple[Point, ...]
    is_arrow: bool = False


@dataclass(frozen=True)
class Die:
    """A die beside the board. A `face` from 1 to 6 is shown as dots."""

    face: int


Shape = Number | Seeds | Pile | Bar | Line | Die
