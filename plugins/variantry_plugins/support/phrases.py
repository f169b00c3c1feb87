"""Phrases that the rules' descriptions share."""

from collections.abc import Iterable, Mapping

from variantry import Variant


def series(words: Iterable[str], joint: str = "or") -> str:
    """The words as a list in a sentence: "a", "a or b", "a, b or c"."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def amount(count: int, noun: str) -> str:
    """A number with its noun: "1 rook", "2 rooks"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def place(variant: Variant, zone: Mapping[str | None, frozenset[int]]) -> str:
    """A zone in words, by side where the sides differ."""
    texts = {side: _cells(variant, cells) for side, cells in zone.items() if cells}
    if len(texts) == len(zone) and len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return series((f"{text} ({side})" for side, text in texts.items()), "or")


def _cells(variant: Variant, cells: frozenset[int]) -> str:
    board = variant.board
    ranks = sorted({board.rank(cell) for cell in cells})
    if len(cells) == len(ranks) * board.files:
        if len(ranks) > 2 and ranks[-1] - ranks[0] < len(ranks):
            return f"ranks {board.rank_names[ranks[0]]} to {board.rank_names[ranks[-1]]}"
        return "rank " + series(board.rank_names[rank] for rank in ranks)
    low, high = min(cells), max(cells)
    width, height = board.file(high) - board.file(low) + 1, ranks[-1] - ranks[0] + 1
    block = {low + up * board.files + right for up in range(height) for right in range(width)}
    if len(cells) > 4 and cells == block:
        return f"the block from {board.names[low]} to {board.names[high]}"
    return series(board.names[cell] for cell in sorted(cells))
