"""Phrases that the rules' descriptions share."""

from collections.abc import Iterable, Mapping
from typing import Any

from variantry import Piece, Variant

UNNAMED = "?"  # in `Board.file_names` and `rank_names`
_COLOURS = {"black", "blue", "brown", "green", "grey", "orange", "purple", "red", "white", "yellow"}
_SHORT = 20  # cells in so many characters are quicker to read than to look up


def series(words: Iterable[str], joint: str = "or") -> str:
    """The words as a list in a sentence: "a", "a or b", "a, b or c"."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def amount(count: int, noun: str) -> str:
    """A number with its noun: "1 rook", "2 rooks"."""
    plural = noun[:-3] + "men" if noun.split()[-1] == "man" else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"


def a_piece(piece: Piece) -> str:
    """Such as "a white rook". Only a colour can stand before the piece's name."""
    words = str(piece) if piece.side in _COLOURS else piece.name
    owner = "" if piece.side in (None, *_COLOURS) else f" of {side_words(str(piece.side))}"
    return f"{'an' if words[0] in 'aeio' else 'a'} {words}{owner}"


def side_words(side: str) -> str:
    """A side as the subject of a sentence. A name such as "geese" cannot stand alone there."""
    return side if side in _COLOURS else f'the side "{side}"'


def cell_word(variant: Variant) -> str:
    """What players call a cell of this board: "point", "square" or "cell"."""
    if variant.display.style == "lines":
        return "point"
    return "square" if len(variant.board.edges) == 4 else "cell"


def place(
    variant: Variant, zone: Mapping[Any, frozenset[int]], sides: Iterable[str] | None = None
) -> str:
    """A zone in words, by its name if the definition has one for it. Only the cells of the `sides`
    count, which by default are all the sides.
    """
    zone = zone if sides is None else {side: zone[side] for side in sides}
    cells, everything = cells_in_words(variant, zone), frozenset(variant.board.cells)
    if set(zone.values()) <= {frozenset(), everything}:
        return cells
    names = [name for name in variant.zones if name.isprintable() and len(name) <= 40]
    for name in names:
        if all(variant.zones[name].get(side) == own for side, own in zone.items()):
            return zone_words(name) + f" ({cells})" * (len(cells) <= _SHORT)
    for name in names if len(cells) > _SHORT else ():
        if all(variant.zones[name].get(side) == everything - own for side, own in zone.items()):
            return f"any {cell_word(variant)} outside {zone_words(name)}"
    return cells


def zone_words(name: str) -> str:
    return f'the zone "{name}"'


def cells_in_words(variant: Variant, zone: Mapping[Any, frozenset[int]]) -> str:
    """The cells of a zone, by side where the sides differ."""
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
        is_named = bool(names) and all(names[line] != UNNAMED for line in lines)
        if is_named and len(cells) == sum(number_of(cell) in lines for cell in board.cells):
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
