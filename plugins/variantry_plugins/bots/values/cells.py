"""What each cell of a board is like for a side, on any geometry."""

import math
from functools import lru_cache
from statistics import fmean

from variantry import Piece, Variant


class Cells:
    """Each list has a number for every cell.

    `centre` runs from 1 in the middle to -1 in a corner, and `middle` from 1 on the middle file to
    0 at the side's left and right. `row` counts from 0 at its own edge, and `advance` is from -1 to
    1.
    """

    def __init__(self, variant: Variant, side: str) -> None:
        board, angle = variant.board, math.radians(variant.facing(side))
        points = [board.centre(cell) for cell in board.cells]
        for layer in range(board.layers):  # they are drawn side by side
            cells = [cell for cell in board.cells if board.layer(cell) == layer]
            x, y = (fmean(points[cell][axis] for cell in cells) if cells else 0 for axis in (0, 1))
            for cell in cells:
                points[cell] = points[cell][0] - x, points[cell][1] - y
        across = [x * math.cos(angle) - y * math.sin(angle) for x, y in points]
        ahead = [x * math.sin(angle) + y * math.cos(angle) for x, y in points]
        width, depth = max(map(abs, across)) + 0.5, max(map(abs, ahead)) + 0.5
        self.middle = [1 - abs(x) / width for x in across]
        self.advance = [y / depth for y in ahead]
        self.centre = [m - abs(a) for m, a in zip(self.middle, self.advance, strict=True)]
        self.row = [round(y + depth - 0.5, 2) for y in ahead]
        self.points = points


@lru_cache(64)
def cells_for(variant: Variant, side: str) -> Cells:
    return Cells(variant, side)


@lru_cache(256)
def steps_to_promotion(variant: Variant, piece: Piece) -> tuple[dict[int, list[int]], set[str]]:
    """For each cell from which the piece can promote by quiet moves, the cells on a shortest way.
    With that come the kinds that it can become.
    """
    ways: dict[int, list[int]] = {}
    before: dict[int, list[int]] = {}
    forms = set()
    for cell in variant.board.cells:
        for move in variant.reach(piece, cell):
            if move.target is not None and not move.captures and move.tag != "double_step":
                before.setdefault(move.target, []).append(cell)
                if move.becomes:
                    ways.setdefault(cell, [move.target])
                    forms.add(move.becomes.name)
    waiting = list(ways)
    for cell in waiting:
        for origin in before.get(cell, ()):
            if origin not in ways:
                ways[origin] = [cell, *ways[cell]]
                waiting.append(origin)
    return ways, forms
