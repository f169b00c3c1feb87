"""Where the names go on a board of points, so that no piece or line covers them."""

import math

from .layout import CELL, Layout, Point, offset, unit
from .markings import links

_WAYS = [(math.sin(n * math.pi / 8), math.cos(n * math.pi / 8)) for n in range(16)]
_ENOUGH = 17  # the free space around a name


def name_places(layout: Layout) -> list[Point]:
    """For each cell, a free place beside it. Above or below is best, away from the middle."""
    centres, found = layout.centres, list[Point]()
    lines: list[list[Point]] = [[] for _ in centres]
    for one, other in links(layout.variant):
        lines[one].append(unit(offset(centres[one], centres[other])))
        lines[other].append(unit(offset(centres[other], centres[one])))
    for cell, (x, y) in enumerate(centres):
        start, end = layout.spine(cell)
        half_width, ways = 8 * len(layout.board.names[cell]), _WAYS
        wide, high = 52.0 + half_width, 68.0
        if cell in layout.lanes:
            ways = [unit(offset(end, start))]
        else:
            wide, high = wide + abs(end[0] - x), high + abs(end[1] - y)
        near = [(each, CELL / 2) for each in centres if 0 < math.dist(each, (x, y)) < 2 * CELL]
        near += ((each, 18 + half_width) for each in found if math.dist(each, (x, y)) < 2 * CELL)
        outward, choices = 1 if 2 * y >= layout.height - 1 else -1, []
        for right, down in ways:
            place = round(x + wide * right), round(y + high * down)
            gaps = [math.dist(place, each) - size for each, size in near]
            gaps += (
                high * math.dist((right, down), line) - half_width * abs(line[1])
                for line in lines[cell]
            )
            choices.append((min([_ENOUGH, *gaps]), round(outward * down, 2), place))
        found.append(max(choices)[-1])
    return found
