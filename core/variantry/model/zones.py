"""Reading the text of a zone into cells."""

from collections.abc import Mapping

from ..errors import unknown
from .board import Board


def parse_zone(
    text: str, board: Board, forward: int, named: Mapping[str, frozenset[int]]
) -> frozenset[int]:
    """The cells in `text`, for a side that faces up (1) or down (-1) the board.

    Raises ValueError for a part that is neither on the board nor in `named`.
    """
    cells: set[int] = set()
    for part in dict.fromkeys(text.replace(",", " ").split()):
        if part in named:
            cells |= named[part]
            continue
        corners = [cell for end in part.split(":", 1) for cell in _span(end, board, forward, named)]
        files, ranks = sorted(map(board.file, corners)), sorted(map(board.rank, corners))
        for rank in range(ranks[0], ranks[-1] + 1):
            cells.update(range(rank * board.files + files[0], rank * board.files + files[-1] + 1))
    return frozenset(cells)


def _span(word: str, board: Board, forward: int, named: Mapping[str, object]) -> tuple[int, int]:
    """Two opposite corners of the square, file or rank that a word stands for."""
    files, ranks = board.file_names, board.rank_names
    first = last = lowered = word.lower()
    counts = [str(count + 1) for count in range(board.ranks)]
    if lowered[:3] in ("own", "far") and lowered[3:] in counts:
        count = int(lowered[3:])
        lowered = "*" + ranks[count - 1 if (lowered[:3] == "own") == (forward > 0) else -count]
    if lowered == "*":
        first, last = board.names[0], board.names[-1]
    elif lowered.startswith("*"):
        first, last = files[0] + lowered[1:], files[-1] + lowered[1:]
    elif lowered.endswith("*"):
        first, last = lowered[:-1] + ranks[0], lowered[:-1] + ranks[-1]
    low, high = board.cell(first), board.cell(last)
    if low is not None and high is not None:
        return low, high
    if all(board.cell(end) is not None for end in word.split("-")):
        raise ValueError("write a block of cells with a colon, as in " + word.replace("-", ":"))
    if word[-1:].isdigit() or word[:1].isdigit() or "*" in word:
        raise ValueError(board._why_not_on_board(word))
    raise ValueError(unknown("zone", word, named))
