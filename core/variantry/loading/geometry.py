"""From the tables for the board and the sides to a `Board` and its `Sides`."""

import re
from collections import Counter
from itertools import combinations, product
from math import dist
from typing import Any

from ..definitions.fields import Scope
from ..definitions.tables import BoardTable, SidesTable
from ..errors import Key, PluginError, Problem, quote, unknown
from ..extension.registry import registry
from ..model.board import Board
from ..model.fen_board import cells_in_order
from ..model.lattice import Lattice
from ..model.points import Points
from ..model.sides import Sides
from ..model.zones import parse_track, parse_zone

_WIDEST = 60  # a board of points, in distances between its nearest two


def check_board(data: dict[str, Any], scope: Scope) -> Board | None:
    table = scope.validate(BoardTable, data.get("board", {}), ("board",))
    given = data.get("board", {})
    for key in ("files", "ranks") if table and not table.points else ():
        if key not in given:
            scope.problems.append(Problem("this key is required", ("board", key)))
            table = None
    if table is None:
        return None
    if table.points or table.lines:
        return _board_of_points(table, scope)
    key = "lattice"
    try:
        lattice = _lattice(table)
        key = "mirrored"
        if table.mirrored and len(lattice._flat_edges) == 4:
            raise ValueError('mirrored is only for hexagons; add lattice = "hex"')
        key = "shape"
        keys: dict[str, Any] = {"lattice": lattice, "outside": _outside(table, lattice)}
        keys |= table.model_dump(include={"ranks_by_file", "file_letters", "rank_letters"})
        keys["layer_names"] = table.layer_letters[: table.layers] if table.layers > 1 else ""

        def made(**more: Any) -> Board:
            return Board(table.files, table.ranks, table.first_rank, **keys, **more)

        board, key = made(), "absent"
        if table.absent:
            keys["absent"] = _absent(table, board, data.get("zones"))
            board = made()
        key = "cell_names"
        return made(cell_names=_cell_names(table.cell_names, board)) if table.cell_names else board
    except ValueError as error:
        scope.problems.append(Problem(str(error), ("board", key)))
        return None


def _board_of_points(table: BoardTable, scope: Scope) -> Board | None:
    key: Key = ("board", "points")
    try:
        across, up, keys = _points(table) if table.points else _grid(table)
        whole, lines = Board(len(across), len(up), lattice=Points(across, up, []), **keys), []
        for index, text in enumerate(table.lines):
            key = ("board", "lines", index)
            lines.append(parse_track(text, whole))
    except ValueError as error:
        scope.problems.append(Problem(str(error), key))
        return None
    spots = [[(whole.file(cell), whole.rank(cell)) for cell in line] for line in lines]
    absent = () if table.points else set(whole.cells).difference(*lines)
    return Board(len(across), len(up), lattice=Points(across, up, spots), absent=absent, **keys)


def _grid(table: BoardTable) -> tuple[list[float], list[float], dict[str, Any]]:
    keys = table.model_dump(include={"first_rank", "file_letters", "rank_letters"})
    return [*range(table.files)], [*range(table.ranks)], keys


def _points(table: BoardTable) -> tuple[list[float], list[float], dict[str, Any]]:
    """Points that are level share a rank. The nearest two are drawn 1 apart."""
    points = dict(sorted(table.points.items(), key=lambda item: item[1][::-1]))
    if len(set(map(str.lower, points))) < len(points):
        raise ValueError("two points have the same name, since capital letters make no difference")
    pairs = combinations(points, 2)
    gap, one, other = min(((dist(points[a], points[b]), a, b) for a, b in pairs), default=(1, 0, 0))
    across, up = (sorted({place[axis] for place in points.values()}) for axis in (0, 1))
    if not max(across[-1] - across[0], up[-1] - up[0], gap / 2) < _WIDEST * gap:
        raise ValueError(f"{one} and {other} lie too close together for a board of this size")
    used = {(across.index(x), up.index(y)) for x, y in points.values()}
    outside = set(product(range(len(across)), range(len(up)))) - used
    scaled = ([round((at - axis[0]) / gap, 4) for at in axis] for axis in (across, up))
    return next(scaled), next(scaled), {"outside": outside, "cell_names": list(points)}


def _lattice(table: BoardTable) -> Lattice:
    installed = registry().lattices
    if table.lattice not in installed:
        raise ValueError(unknown("lattice", table.lattice, installed) + registry().failures())
    lattice = installed[table.lattice](table.files, table.ranks, table.mirrored)
    if len(lattice._flat_edges) not in (4, 6):
        raise PluginError(f'the `vector` of "{lattice.name}" must give 4 or 6 leaps the length 1')
    return lattice


def _outside(table: BoardTable, lattice: Lattice) -> set[tuple[int, int]]:
    if table.shape == "whole":
        return set()
    if len(lattice._flat_edges) == 4:
        raise ValueError('a shape is only for hexagons; add lattice = "hex", or use absent')
    longest = table.files + table.ranks - 2
    cut = (min(table.files, table.ranks) - 1) // 2
    kept = range(cut, longest - cut + 1) if table.shape == "hexagon" else range(table.files)
    return {
        (file, rank)
        for file, rank in product(range(table.files), range(table.ranks))
        if rank + (table.files - 1 - file if table.mirrored else file) not in kept
    }


def _absent(table: BoardTable, board: Board, zones: object) -> frozenset[int]:
    text, named = table.absent, dict[str, frozenset[int]]()
    for name, zone in zones.items() if isinstance(zones, dict) else ():
        if table.cell_names and name in re.split(r"[\s,&!]", text):
            raise ValueError(
                f"the zone {quote(name)} goes by cell_names, which give a hole no name; write the "
                "holes here by the files and ranks of the whole grid"
            )
        if isinstance(zone, str) and name in text and not table.cell_names:
            named[name] = parse_zone(zone, board, 0, named)
    cells = parse_zone(text, board, 0, named)
    if len(cells) == len(board.cells):
        raise ValueError("this leaves the board with no cell")
    return cells


def _cell_names(text: str, board: Board) -> list[str]:
    names = text.replace("/", " ").replace("|", " ").split()
    if len(names) != len(board.cells):
        raise ValueError(f"the board has {len(board.cells)} cells, and this names {len(names)}")
    name, times = Counter(map(str.lower, names)).most_common(1)[0]
    if times > 1 or max(map(len, names)) > 8:
        raise ValueError(f"each name should be different, and at most 8 long; see {quote(name)}")
    by_cell = dict(zip(cells_in_order(board), names, strict=True))
    return [by_cell[cell] for cell in board.cells]


def check_sides(data: dict[str, Any], scope: Scope) -> Sides | None:
    own = {key: data[key] for key in SidesTable.model_fields if key in data}
    table = scope.validate(SidesTable, own, ())
    if table is None:
        return None
    lattice = scope.board.lattice if scope.board else Lattice(1, 1)
    step = 360 // len(table.sides)
    is_even = 360 % len(table.sides) == 0 and lattice._turned((1, 0), step) is not None
    facings = [table.facing.get(side, n * step * is_even) for n, side in enumerate(table.sides)]
    for side, degrees in zip(table.sides, facings, strict=True):
        if scope.board and lattice._turned((1, 0), degrees) is None:
            turn = 360 // len(lattice._flat_edges)
            message = f"on this lattice a side's facing is a multiple of {turn} degrees"
            scope.problems.append(Problem(message, ("facing", side)))
    scope.lacks_facing = [] if is_even else [s for s in table.sides[1:] if s not in table.facing]
    teams = tuple(map(tuple, table.teams))
    return Sides(tuple(table.sides), tuple(facings), teams, table.team_plays_on)
