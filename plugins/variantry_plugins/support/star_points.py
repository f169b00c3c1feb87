"""The star points of a board of lines."""

import math
from collections.abc import Iterable

from variantry import Board


def star_points(board: Board) -> dict[str, list[int]]:
    """The "corners", "sides" and "centre" points that the board has, in GTP's order."""
    if min(board.files, board.ranks) < 7 or not board.is_rectangle:
        return {"corners": [], "sides": [], "centre": []}
    (left, middle, right), (bottom, half, top) = _lines(board.files), _lines(board.ranks)
    points = {
        "corners": [(left, bottom), (right, top), (left, top), (right, bottom)],
        "sides": [(left, half), (right, half), (middle, bottom), (middle, top)],
        "centre": [(middle, half)],
    }
    if not all(size % 2 and size > 7 for size in (board.files, board.ranks)):
        points["sides"] = points["centre"] = []
    return {name: [rank * board.files + file for file, rank in at] for name, at in points.items()}


def spread_points(board: Board) -> list[int]:
    """For a board of any shape: its middle, and then eight inner cells that lie far apart."""
    inner = set(board.cells)
    for _ in range(2):
        smaller = {c for c in inner if all(board.step(c, *leap) in inner for leap in board.edges)}
        inner = smaller if len(smaller) >= 9 else inner
    where = {cell: board.centre(cell) for cell in sorted(inner)}

    def distances(cell: int, others: Iterable[int]) -> list[float]:
        return [round(math.dist(where[cell], where[other]), 3) for other in others]

    points = [min(where, key=lambda cell: max(distances(cell, where)))]
    while len(points) < min(9, len(where)):
        points.append(max(where, key=lambda cell: min(distances(cell, points))))
    return points


def _lines(size: int) -> tuple[int, int, int]:
    edge = 3 if size >= 13 else 2
    return edge, size // 2, size - 1 - edge
