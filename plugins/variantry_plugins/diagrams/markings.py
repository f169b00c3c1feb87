"""What a board shows besides its cells: lines, star points, special cells and coloured edges."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from variantry import Variant, Zone

from .. import roles
from ..support.other_rules import with_hooks
from ..support.square_numbers import square_numbers
from ..support.star_points import star_points
from .layout import Layout, Point, edges_of, middle, offset, unit


class Border(NamedTuple):
    """Cells at the rim that a side must reach. `side` is None if every side must."""

    side: str | None
    cells: frozenset[int]


def dots(variant: Variant) -> list[int]:
    points = star_points(variant.board).values() if variant.display.dots else ()
    return [cell for cells in points for cell in cells]


def lane_shades(layout: Layout) -> dict[int, bool]:
    """Whether each lane that is not a special cell is dark. Those beside it and opposite differ."""
    found, rows = dict[int, bool](), dict[bool, list[int]]()
    for cell in sorted(layout.lanes.keys() - special_cells(layout.variant).keys()):
        start, end, _ = layout.rooms[cell]
        rows.setdefault(start < end, []).append(cell)
    for is_upward, cells in rows.items():
        found |= {cell: index % 2 == is_upward for index, cell in enumerate(cells)}
    return found


def numbers(variant: Variant) -> dict[int, int]:
    """If moves are written with the numbers of the squares, a player must be shown those."""
    return square_numbers(variant) if variant.notations[:1] == ("numeric",) else {}


def links(variant: Variant) -> list[tuple[int, int]]:
    """On a board of lines, each pair of points that a line joins."""
    board, gap, pairs = variant.board, variant.display.gap, list[tuple[int, int]]()
    if variant.display.style != "lines" or board.lines:
        return [pair for line in board.lines for pair in pairwise(line)]
    for cell in board.cells:
        for other in board.neighbours(cell):
            is_inner = 0 < board.file(cell) < board.files - 1
            crosses_gap = is_inner and board.rank(cell) + 1 == board.rank(other) == gap
            if cell < other and not crosses_gap:
                pairs.append((cell, other))
    for zone in filter(None, dict.fromkeys((variant.display.diagonals or {}).values())):
        pairs += _diagonals(variant, zone)
    # A line that joins two edges, or two layers, would be drawn across the whole board.
    is_joined = with_hooks(variant, "step") or board.lattice.step((0, 0, 0), (-1, 0)) != (-1, 0, 0)
    return [
        (a, b)
        for a, b in pairs
        if board.layer(a) == board.layer(b)
        and not (is_joined and math.dist(board.centre(a), board.centre(b)) > board.files / 2)
    ]


def _diagonals(variant: Variant, zone: frozenset[int]) -> Iterator[tuple[int, int]]:
    board, low, high = variant.board, min(zone), max(zone)
    if board.is_rectangle and zone == variant.zone(f"{board.names[low]}:{board.names[high]}"):
        width = board.file(high) - board.file(low)
        for a, b in ((low, high), (low + width, high - width)):
            yield from pairwise([a, *board.between(a, b), b])
        return
    steps = ((cell, board.step(cell, *leap)) for cell in sorted(zone) for leap in board.corners)
    yield from ((a, b) for a, b in steps if b is not None and b in zone and a < b)


def special_cells(variant: Variant) -> dict[int, str | None]:
    """The cells to mark, each with the one side that it is for, or else None."""
    zones = [variant.display.marked] if variant.display.marked is not None else []
    for rule in () if zones else variant.having(roles.MarksCells):
        for own in rule.marked_zones():
            # The far rank is plain to see, and marks there would seem to be on the enemy's pieces.
            if any(cells != variant.zone("far1", side) for side, cells in own.items()):
                zones.append(own)
        zones += (zone for zone in rule.zones_to_join() if not _is_border(variant, zone))
    owners: dict[int, set[str | None]] = {}
    for zone in zones:
        for side, cells in zone.items():
            for cell in cells:
                owners.setdefault(cell, set()).add(side)
    return {cell: min(s, key=str) if len(s) == 1 else None for cell, s in sorted(owners.items())}


def borders(variant: Variant) -> list[Border]:
    """The parts of the rim that a rule asks the sides to join."""
    owners: dict[frozenset[int], list[str | None]] = {}
    for zone in _zones_to_join(variant):
        for side, cells in zone.items() if _is_border(variant, zone) else ():
            owners.setdefault(cells, []).append(side)
    return [Border(None if sides[1:] else sides[0], cells) for cells, sides in owners.items()]


def _zones_to_join(variant: Variant) -> list[Zone]:
    return [zone for rule in variant.having(roles.MarksCells) for zone in rule.zones_to_join()]


def _is_border(variant: Variant, zone: Zone) -> bool:
    board, (cells,) = variant.board, zone.values()
    return len(cells) > 1 and all(len(board.neighbours(c)) < len(board.edges) for c in cells)


def border_edges(layout: Layout) -> list[tuple[str | None, tuple[Point, Point]]]:
    """The outer edges of the borders' cells. In a corner, each goes to the border that it faces."""
    if not (found := borders(layout.variant)):
        return []

    def key(edge: tuple[Point, Point]) -> tuple[int, ...]:
        return tuple(round(part / 7.3) for part in middle(edge))  # a size that no edge falls on

    uses = Counter(key(edge) for outline in layout.outlines for edge in edges_of(outline))
    edges = []
    for cell in sorted(frozenset.union(*(border.cells for border in found))):
        for edge in (edge for edge in edges_of(layout.outlines[cell]) if uses[key(edge)] == 1):
            facing = unit(offset(layout.centres[cell], middle(edge)))
            own = (border for border in found if cell in border.cells)
            edges.append((min(own, key=lambda b: _slant(layout, b, facing)).side, edge))
    return edges


def _slant(layout: Layout, border: Border, way: Point) -> float:
    """It is 0 for a way that crosses the border at a right angle."""
    x, y = unit(offset(layout.centres[min(border.cells)], layout.centres[max(border.cells)]))
    return abs(x * way[0] + y * way[1])
