"""Phrases that the rules' descriptions share."""

from collections.abc import Iterable, Mapping
from typing import Any

from variantry import Variant


def series(words: Iterable[str], joint: str = "or") -> str:
    """The words as a list in a sentence: "a", "a or b", "a, b or c"."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def amount(count: int, noun: str) -> str:
    """A number with its noun: "1 rook", "2 rooks"."""
    plural = noun[:-3] + "men" if noun.split()[-1] == "man" else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"


def cell_word(variant: Variant) -> str:
    """What players call a cell of this board: "point", "square" or "cell"."""
    if variant.display.style == "lines":
        return "point"
    return "square" if len(variant.board.edges) == 4 else "cell"


def place(
    variant: Variant, zone: Mapping[Any, frozenset[int]], sides: Iterable[str] | None = None
) -> str:
    """A zone in words, by side where the `sides` differ. By default those are all the sides."""
    zone = zone if sides is None else {side: zone[side] for side in sides}
    texts = {side: _cells(variant, cells) for side, cells in zone.items() if cells}
    if len(texts) == len(zone) and len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    parts = [f"{text} ({side})" for side, text in texts.items()]
    return ", or ".join(parts) if any(" or " in text for text in parts) else series(parts)


def _cells(variant: Variant, cells: frozenset[int]) -> str:
    board = variant.board
    if len(cells) == len(board.cells):
        return f"any {cell_word(variant)}"
    for word, number_of, names in (
        ("rank", board.rank, board.rank_names),
        ("file", board.file, board.file_names),
        ("layer", board.layer, board.layer_names),
    ):
        lines = sorted(set(map(number_of, cells)))
        if len(cells) == sum(number_of(cell) in lines for cell in board.cells):
            if len(lines) > 2 and lines[-1] - lines[0] < len(lines):
                return f"{word}s {names[lines[0]]} to {names[lines[-1]]}"
            return f"{word} " + series(names[line] for line in lines)
    low, high = board.names[min(cells)], board.names[max(cells)]
    if len(cells) > 4 and board.is_rectangle and cells == variant.zone(f"{low}:{high}"):
        return f"the block from {low} to {high}"
    if len(cells) > max(8, len(board.cells) - len(cells)):
        others = series((board.names[c] for c in board.cells if c not in cells), "and")
        return f"any {cell_word(variant)} but {others}"
    return series(board.names[cell] for cell in sorted(cells))


def each_side(texts: Mapping[str, str]) -> str:
    """Sentences by side. They are said once if every side has the same."""
    groups: dict[str, list[str]] = {}
    for side, text in texts.items():
        groups.setdefault(text, []).append(side)
    if len(groups) == 1:  # the core says so if the rule leaves a side out
        return next(iter(groups))
    return " ".join(f"For {series(group, 'and')}: {text}" for text, group in groups.items() if text)
