"""The shapes by which a rule draws its state. The terminal, SVG and the page all show them.

A point is `(x, y)` as in `Board.centre`: neighbouring cells are 1 apart, and y grows upward.
"""

from dataclasses import dataclass

from variantry import Piece

Point = tuple[float, float]


@dataclass(frozen=True)
class Number:
    """A number on a cell."""

    cell: int
    value: int


@dataclass(frozen=True)
class Seeds:
    """A pit that holds so many seeds."""

    cell: int
    count: int


@dataclass(frozen=True)
class Pile:
    """The pieces on a cell, from the lowest to the one on top."""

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
