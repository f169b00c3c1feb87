"""On a board of points with no lines, the free room that a pile or a pit may take."""

from typing import NamedTuple

from variantry import Variant

from ..shapes import Pile, Point
from ..support.directions import has_points
from .rule_shapes import board_shapes, pits

_SHORTEST, _LONGEST = 2, 4  # from the first piece of a lane to its last, in cells
_STRETCH = 0.6  # how far a pit may grow each way


class Room(NamedTuple):
    """All that lies within half a cell of the way from `start` to `end`. A lane starts on its
    cell, and holds the pieces of a pile side by side.
    """

    start: Point
    end: Point
    is_lane: bool


def rooms(variant: Variant) -> dict[int, Room]:
    board = variant.board
    if not has_points(board) or board.lines:
        return {}
    centres, found = [board.centre(cell) for cell in board.cells], dict[int, Room]()

    def others(cell: int, way: int) -> list[float]:
        """How far away each point is that lies straight above the cell, or below it."""
        x, y = centres[cell]
        return [way * (b - y) for a, b in centres if abs(a - x) < 0.99 and way * (b - y) > 0]

    def free(cell: int, way: int) -> float:
        to_the_rim = max(way * (y - centres[cell][1]) for _, y in centres)
        return min((gap / 2 - 0.5 for gap in others(cell, way)), default=to_the_rim)

    piles = [shape.cell for shape in board_shapes(variant) if isinstance(shape, Pile)]
    for cell in piles:
        (x, y), (room, way) = centres[cell], max((free(cell, way), way) for way in (1, -1))
        if (length := min(_LONGEST, int(room + 0.01))) >= _SHORTEST:
            found[cell] = Room((x, y), (x, y + way * length), is_lane=True)
    if len(found) < 0.75 * len(piles):  # a few lanes among plain points would only confuse
        found = {}
    for cell in pits(variant):
        if not (others(cell, 1) or others(cell, -1)):
            (x, y), more = centres[cell], min(_STRETCH, free(cell, 1), free(cell, -1))
            found[cell] = Room((x, y - more), (x, y + more), is_lane=False)
    return found
