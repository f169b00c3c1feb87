"""The star points of a board of lines."""

from variantry import Board


def star_points(board: Board) -> dict[str, list[int]]:
    """The "corners", "sides" and "centre" points that the board has, in GTP's order."""
    if min(board.files, board.ranks) < 7:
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


def _lines(size: int) -> tuple[int, int, int]:
    edge = 3 if size >= 13 else 2
    return edge, size // 2, size - 1 - edge
