"""Phrases that the rules' descriptions share."""

from collections.abc import Iterable, Mapping
from typing import Any

from variantry import Leg, Variant


def series(words: Iterable[str], joint: str = "or") -> str:
    """The words as a list in a sentence: "a", "a or b", "a, b or c"."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def amount(count: int, noun: str) -> str:
    """A number with its noun: "1 rook", "2 rooks"."""
    plural = noun[:-3] + "men" if noun.split()[-1] == "man" else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"


def place(variant: Variant, zone: Mapping[Any, frozenset[int]]) -> str:
    """A zone in words, by side where the sides differ."""
    texts = {side: _cells(variant, cells) for side, cells in zone.items() if cells}
    if len(texts) == len(zone) and len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return series((f"{text} ({side})" for side, text in texts.items()), "or")


def _cells(variant: Variant, cells: frozenset[int]) -> str:
    board = variant.board
    if len(cells) == len(board.cells):
        return "any cell"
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
        return "any cell but " + series(board.names[c] for c in board.cells if c not in cells)
    return series(board.names[cell] for cell in sorted(cells))


def directions(variant: Variant, legs: Iterable[Leg]) -> str:
    """Which ways these legs go, such as "diagonally" or "straight forward or sideways"."""
    board, leaps = variant.board, {leg.leap for leg in legs}
    parts = []
    for word, whole in (("straight", board.edges), ("diagonally", board.corners)):
        every = {leap[:2] if not any(leap[2:]) else leap for leap in whole}
        if own := leaps & every:
            heights = {round(board.lattice.vector(leap[:2])[1], 3) for leap in own}
            ways = {(height > 0) - (height < 0) for height in heights}
            names = ((1, "forward"), (0, "sideways"), (-1, "backward"))
            listed = series(name for way, name in names if way in ways)
            parts.append(word if own == every else f"{word} {listed}")
        leaps -= every
    shapes = {tuple(sorted(map(abs, leap), reverse=True)) for leap in leaps}
    parts += (f"by leaps of {' and '.join(map(str, shape))} cells" for shape in sorted(shapes))
    return series(parts)


def each_side(texts: Mapping[str, str]) -> str:
    """Sentences by side. They are said once if every side has the same."""
    groups: dict[str, list[str]] = {}
    for side, text in texts.items():
        groups.setdefault(text, []).append(side)
    if len(groups) == 1:  # the core says so if the rule leaves a side out
        return next(iter(groups))
    return " ".join(f"For {series(group, 'and')}: {text}" for text, group in groups.items() if text)
