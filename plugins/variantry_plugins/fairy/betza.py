"""Betza notation as Fairy-Stockfish reads it. It supports less of the notation than variantry."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import variantry
from variantry import DefinitionError, Leg

_TERM = re.compile(r"([a-z]*)([A-Z])(\2|[0-9]*)")
_MAX_RIDE = 11  # the longest ride on the engine's largest board
_WORD = re.compile(r"([fbvlrsh])\1|[fbvh][lrsh]|[lrsh][fbvh]|[fbvlrsh]")
# The engine knows these directions, and gives a piece no move for any other pair of letters.
_KNOWN_WORDS = (
    *("fh", "bh", "lh", "rh", "hl", "hr", "v", "s", "f", "b", "l", "r"),
    *("fs", "bs", "lv", "rv", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb"),
)
_ATOMS = {
    (1, 0): "W",
    (1, 1): "F",
    (2, 0): "D",
    (2, 1): "N",
    (2, 2): "A",
    (3, 0): "H",
    (3, 1): "C",
    (3, 2): "Z",
    (3, 3): "G",
}


@dataclass(frozen=True)
class Path:
    """One direction in which a piece moves (`mode` m) or captures (c). `style` is n, p, g or ""."""

    mode: str
    style: str
    limit: int
    right: int
    up: int


@lru_cache(1024)
def legs(betza: str) -> tuple[Leg, ...]:
    """The legs of a text that holds only letters and digits. Raises ValueError if it is invalid."""
    text = f'board = {{ files = 1, ranks = 1 }}\npieces.x = {{ letter = "X", moves = "{betza}" }}'
    try:
        return variantry.loads(text + "\nrules.screens = true").kinds["x"].moves[0].legs
    except DefinitionError as error:
        raise ValueError(error.problems[0].message) from None


def split(betza: str) -> tuple[str, list[str]]:
    """Splits the text into the usual moves and the terms that apply only to a first move.

    Raises ValueError if the engine would move the piece differently from variantry.
    """
    usual, initial = "", []
    if unknown := re.search("[aj]", betza):
        raise ValueError(f'Fairy-Stockfish does not know the modifier "{unknown[0]}"')
    legs(re.sub("[ie]", "", betza))
    for term in _TERM.finditer(betza):
        letters, atom, repeat = term.groups()
        rides = bool(repeat) or atom in "RBQ"
        hops = "p" in letters or "g" in letters
        if (
            len(repeat) > 1
            or not _has_known_directions(letters, atom)
            or (rides and atom not in "WFKRBQN")
            or ("n" in letters and (rides or atom not in "NAZJD"))
            or (hops and (atom not in "WFKRBQ" or repeat == "1"))
            or ("g" in letters and repeat.isdigit())
        ):
            raise ValueError(
                f"Fairy-Stockfish does not play {term[0]} as Betza notation defines it"
            )
        plain = re.sub("[ie]", "", term[0])
        if "i" not in letters:
            usual += " " * usual.endswith(plain[0]) + plain  # "W W" is not "WW"
        elif "m" in letters or "c" not in letters:  # the engine has no first-move captures
            initial.append("m" + re.sub("[mc]", "", plain))
    for text in (usual, "".join(initial)):
        _refuse_interfering_terms([leg for leg in legs(text) if leg.moves], betza)
        _refuse_interfering_terms([leg for leg in legs(text) if leg.captures], betza)
    return usual, initial


def _has_known_directions(letters: str, atom: str) -> bool:
    words = [word[0] for word in _WORD.finditer(letters)]
    if atom in "WDHR":  # on a straight atom, each letter counts by itself
        return "h" not in letters
    are_joined = words != [word[0] for word in _WORD.finditer(re.sub("[ie]", "", letters))]
    return not are_joined and all("".join(dict.fromkeys(w)) in _KNOWN_WORDS for w in words)


def paths(piece_legs: Iterable[Leg]) -> frozenset[Path]:
    """The same moves in a form that can be compared, however the Betza text was written."""
    found = set()
    for leg in piece_legs:
        is_lame = leg.blockable and max(abs(leg.right), abs(leg.up)) > 1
        style = "g" if "g" in leg.modifiers else leg.modifiers or "n" * is_lame
        limit = 0 if leg.modifiers and leg.limit == 1 else leg.limit
        modes = "m" * leg.moves + "c" * leg.captures
        found |= {Path(mode, style, limit, leg.right, leg.up) for mode in modes}
    return frozenset(found)


def write(piece_paths: Set[Path]) -> str:
    """Betza text for the engine. Raises ValueError for a leap that has no letter."""
    text = ""
    for term in terms(piece_paths):
        text += " " * text.endswith(term[0]) + term  # "W W" is not "WW"
    return text


def terms(piece_paths: Set[Path]) -> Iterator[str]:
    def term(path: Path) -> tuple[str, str, int, tuple[int, int]]:
        both = all(replace(path, mode=mode) in piece_paths for mode in "mc")
        short, long = sorted((abs(path.right), abs(path.up)))
        return "" if both else path.mode, path.style, path.limit, (long, short)

    for (mode, style, limit, shape), group in groupby(sorted(piece_paths, key=term), term):
        if shape not in _ATOMS or style not in ("", "n", "p", "g"):
            what = f'modifier "{style}"' if shape in _ATOMS else f"leap of {shape[0]} by {shape[1]}"
            raise ValueError(f"Fairy-Stockfish has no {what}")
        atom, leaps = _ATOMS[shape], {(path.right, path.up) for path in group}
        rider = {"W": "R", "F": "B"}.get(atom, atom * (1 if limit else 2))
        body = atom if limit == 1 else f"{rider}{limit or ''}"
        yield from (mode + word + style + body for word in _words_for(atom, leaps))


def _words_for(atom: str, leaps: set[tuple[int, int]]) -> list[str]:
    """Direction words that together select exactly these leaps."""
    words, left = [], set(leaps)
    for word in ("", *_KNOWN_WORDS):
        if len(word) < 2 or (atom not in "WDH" and ("h" not in word or atom in "NCZ")):
            selected = {(leg.right, leg.up) for leg in legs(word + atom)} if left else set()
            if selected <= leaps and selected & left:
                words.append(word)
                left -= selected
    return words


def _refuse_interfering_terms(piece_legs: list[Leg], betza: str) -> None:
    """Raises ValueError if the engine would let one term change the moves of another.

    The engine generates a whole family of lines, such as all rook lines. It then keeps the cells
    that any of the piece's terms could reach, so one term can add moves to another.
    """
    families: dict[object, set[tuple[int, int]]] = {}
    latest: dict[object, Leg] = {}
    for leg in piece_legs:
        leaps = leg.limit == 1 and not leg.modifiers
        slot = leg.right, leg.up, leaps, bool(leg.modifiers)
        old = latest.get(slot, leg)
        widens = not leg.limit and not leg.modifiers
        if _limits(old) != _limits(leg) and not widens:
            raise ValueError(
                f"{betza} has two terms in one direction, and Fairy-Stockfish keeps one"
            )
        latest[slot] = leg
        family = None if leaps and not leg.blockable else (leaps, leg.modifiers, _axis(leg))
        limit = _MAX_RIDE if not leg.limit or (leg.modifiers and leg.limit == 1) else leg.limit
        reached = {(leg.right * n, leg.up * n) for n in range(1, limit + 1)}
        families.setdefault(family, set()).update(reached)
    certain = families.pop(None, set())
    for leg in piece_legs:
        leaps = leg.limit == 1 and not leg.modifiers
        if leaps and not leg.blockable:
            continue
        axis = _axis(leg)
        whole = {
            (x * n * sx, y * n * sy)
            for x, y in axis
            for sx in (1, -1)
            for sy in (1, -1)
            for n in range(1, 2 if leaps else _MAX_RIDE + 1)
        }
        if whole & set().union(*families.values()) - certain - families[leaps, leg.modifiers, axis]:
            raise ValueError(f"in Fairy-Stockfish, one term of {betza} adds moves to another")


def _limits(leg: Leg) -> tuple[object, ...]:
    return leg.limit, leg.blockable, leg.modifiers


def _axis(leg: Leg) -> frozenset[tuple[int, int]]:
    wide, tall = abs(leg.right), abs(leg.up)
    return frozenset([(wide, tall)] if wide + tall == 1 else [(wide, tall), (tall, wide)])
