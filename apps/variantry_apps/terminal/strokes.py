"""Lines of any slope, made of the signs of a terminal."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

Spot = tuple[int, int]  # a row and a column

CORNERS = "┌┬┐├┤└┴┘"
_BY_WAYS = dict(zip(("dr", "dlr", "dl", "dru", "dlu", "ru", "lru", "lu"), CORNERS, strict=True))
_BY_WAYS |= dict.fromkeys(("l", "r", "lr"), "─") | dict.fromkeys(("d", "u", "du"), "│")
_HEAVY = {"─": "━", "│": "┃"}


def thin(segments: Iterable[tuple[Spot, Spot]]) -> dict[Spot, str]:
    """The signs of these straight lines. Where level and upright ones meet, they are joined."""
    ways: dict[Spot, set[str]] = {}
    signs: dict[Spot, str] = {}
    for (top, left), (low, right) in map(sorted, segments):
        if top != low and left != right:
            for spot, sign in _slanted(top, left, low - top, right - left):
                signs[spot] = "╳" if {sign, signs.get(spot)} == {"╲", "╱"} else sign
            continue
        spots = ((row, at) for row in range(top, low + 1) for at in range(left, right + 1))
        for one, other in pairwise(spots):
            ways.setdefault(one, set()).add("r" if top == low else "d")
            ways.setdefault(other, set()).add("l" if top == low else "u")
    return signs | {spot: _BY_WAYS.get("".join(sorted(own)), "┼") for spot, own in ways.items()}


def _slanted(top: int, left: int, down: int, across: int) -> Iterator[tuple[Spot, str]]:
    if abs(across) > 2.5 * down:  # too flat for a slash
        for step in range(1, abs(across)):
            row = top + round(down * step / abs(across))
            yield (row, left + (step if across > 0 else -step)), "·"
        return
    for step in range(1, down):
        yield (top + step, left + math.ceil(across * step / down - 0.5)), "╱╲"[across > 0]


def thick(start: Spot, end: Spot) -> dict[Spot, str]:
    """Its ends are left free, so that two in a row can be told apart."""
    signs = {spot: _HEAVY.get(sign, "█") for spot, sign in thin([(start, end)]).items()}
    return {spot: sign for spot, sign in signs.items() if spot not in (start, end)} or {start: "█"}


def arrow_head(right: float, down: float) -> str:
    return "←→"[right > 0] if abs(right) >= abs(down) else "↑↓"[down > 0]
