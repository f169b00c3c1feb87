"""Which leaps the direction letters of Betza notation select, on each lattice."""

import re
from collections.abc import Collection

from .lattice import Lattice, Leap, combined
from .points import Points

_WORD = re.compile(
    r"([fbvlrshud])\1|[fbvh][lrsh]|[lrsh][fbvh]|[ud][fbvlrs]|[fbvlrs][ud]|[fbvlrshud]"
)
_EIGHTHS = {"f": 0, "fr": 1, "r": 2, "br": 3, "b": 4}


def _words(letters: str) -> list[str]:
    return [word[0] if len(word[0]) == 2 else word[0] * 2 for word in _WORD.finditer(letters)]


def select(lattice: Lattice, shape: Leap, letters: str, is_whole_atom: bool) -> list[Leap]:
    """The leaps of a shape that the letters keep. `is_whole_atom` is false for a part of K or Q."""
    leaps, words = list(lattice._leaps(shape)), _words(letters)
    if isinstance(lattice, Points):
        return [leap for leap in leaps if not words or _on_lines(letters, leap)]
    is_hexagonal = len(lattice._flat_edges) > 4
    if is_whole_atom and not any(shape[1:]) and not is_hexagonal:
        # On a straight atom "fs" means forward or sideways, not something in between.
        words = [letter * 2 for word in words for letter in word]
    if not words:
        return leaps
    if len(lattice._bases[0]) == 3:
        return [leap for leap in leaps if any(_in_cubes(word, leap) for word in words)]
    if is_hexagonal:
        kept = {leap for word in words for leap in _on_hexagons(word, leaps, lattice)}
        return [leap for leap in leaps if leap in kept]
    bases = (pair for pair in lattice._bases if any(_on_squares(word, *pair) for word in words))
    return list(dict.fromkeys(combined(pair, (max(shape), min(shape))) for pair in bases))


def _letters_of(leap: Leap) -> str:
    pairs = zip(leap, (("rs", "ls"), ("fv", "bv"), ("u", "d")), strict=False)
    return "".join(letters[part < 0] for part, letters in pairs if part)


def _on_lines(letters: str, leap: Leap) -> bool:
    """Any step that gains height is forward, and only a level one is sideways."""
    is_level = 16 * abs(leap[1]) < abs(leap[0])  # a second line the same way has a slight tilt
    return not set(letters).isdisjoint(_letters_of((leap[0], 0) if is_level else (0, leap[1])))


def _on_squares(word: str, long: Leap, short: Leap) -> bool:
    """Whether a word covers the leap whose long and short parts go those ways."""
    first, second = word[0], word[1]
    major, minor = _letters_of(long), _letters_of(short)
    if first == second:
        return first in major
    if first == "h":
        return second == ("r" if long[1] * short[0] > long[0] * short[1] else "l")
    if second == "h":
        return first in major + minor
    return first in minor and second in major


def _in_cubes(word: str, leap: Leap) -> bool:
    return all(letter in _letters_of(leap) for letter in word.replace("h", ""))


def _on_hexagons(word: str, leaps: list[Leap], lattice: Lattice) -> list[Leap]:
    def amount(letter: str, leap: Leap) -> float:
        x, y = (round(part, 6) for part in lattice.vector(leap))
        return {"f": y, "b": -y, "v": abs(y), "r": x, "l": -x, "s": abs(x)}.get(letter, 0)

    def furthest(letter: str) -> list[Leap]:
        most = max(amount(letter, leap) for leap in leaps)
        return [leap for leap in leaps if 0 < amount(letter, leap) == most]

    if word[0] == word[1]:
        return furthest(word[0])
    letters = word.replace("h", "")
    within = [leap for leap in leaps if all(amount(letter, leap) > 0 for letter in letters)]
    if len(letters) == 1:
        return within
    straightest = furthest(min(word, key="fbvlrsud".index))
    return [leap for leap in within if leap not in straightest] or within


def turns(
    lattice: Lattice, leap: Leap, shapes: Collection[Leap], letters: str, hand: int
) -> list[tuple[Leap, int]]:
    """The leaps that can follow `leap`, when the letters are read from the way that it went.

    Each comes with the `hand` after it. That is 0 until a move has chosen between left and right,
    and then 1 or -1. After that choice, "r" means the same way again.
    """
    long, short = lattice._shape(leap)
    family = {(long, short), (short, long)}
    if not long * short or long == short:  # half a turn makes a straight step diagonal, and back
        family = {(max(long, short), 0), (max(long, short),) * 2}
    ring = sorted({each for shape in family for each in lattice._leaps(shape)}, key=lattice._angle)
    at, found = ring.index(leap), []
    if not (words := _words(letters)):
        own = {each for shape in shapes for each in lattice._leaps(shape)}
        is_same_kind = own.intersection(ring) if leap in own else lattice._leaps((long, short))
        back = ring[(at + len(ring) // 2) % len(ring)]
        return [(each, hand) for each in ring if each in is_same_kind and each != back]
    for word in words:
        plain = "".join(sorted(set(word.replace("l", "r").replace("s", "r")) - {"h"}))
        for name in ("f", "b") if plain == "v" else [plain]:
            signs = (1, -1) if "s" in word else ((-1 if "l" in word else 1) * (hand or 1),)
            # On hexagons there are twelve ways, and "fr" is the next one of the same kind.
            size = _EIGHTHS.get(name)
            if size is not None and len(ring) == 12:
                size = (0, 2, 3, 4, 6)[size]
            for sign in signs if size is not None else ():
                chosen = hand or (sign if "s" in word else 0)
                found.append((ring[(at + sign * (size or 0)) % len(ring)], chosen))
    return list(dict.fromkeys(found))
