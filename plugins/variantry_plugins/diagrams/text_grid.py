"""Where the cells of any board go in rows of text."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise

from ..support.directions import has_points
from .layout import CELL, Layout, Point

_MOST_TRIES = 8


class TextGrid:
    """Rows and columns for some cells of one layer.

    Neighbours in a row are `pitch` columns apart, and on squares `height` rows. A cell is `wide`
    columns by `tall` rows, which is more where the cells of a row do not touch.
    """

    def __init__(self, layout: Layout, cells: Collection[int], pitch: int, height: int = 1) -> None:
        points = [layout.centres[cell] for cell in cells]
        self._corner = min(x for x, _ in points), min(y for _, y in points)
        across, down = (_step(point[axis] for point in layout.centres) for axis in (0, 1))
        if has_points(layout.board):  # they may lie anywhere, so there are no usual distances
            across = down = CELL
        self.tall = max(1, round(CELL / down))
        columns = math.ceil(round(max(pitch, 2 * self.tall) * across / CELL, 2))
        for more in range(_MOST_TRIES):  # the cells of a plugin's lattice may lie closer together
            self._scale = (columns + more) / across, (height + more // 2) / down
            spots = sorted(map(self.spot, points))
            if all(a[0] != b[0] or b[1] - a[1] >= pitch for a, b in pairwise(spots)):
                break
        self.wide = max(pitch, columns if self.tall > 1 else round(CELL * self._scale[0]))

    def spot(self, point: Point) -> tuple[int, int]:
        """The row and the column of a point."""
        x, y = ((point[n] - self._corner[n]) * self._scale[n] for n in (0, 1))
        return round(y), round(x)


def _step(values: Iterable[float]) -> float:
    """The usual distance between two columns of cells, or between two rows."""
    gaps = (b - a for a, b in pairwise(sorted(set(values))))
    return min(CELL, max(CELL / 2, min((gap for gap in gaps if gap > 1), default=CELL)))
