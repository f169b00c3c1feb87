"""Betza notation, read into one leg for each direction that a piece can go."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from ..errors import quote

_STRAIGHT, _DIAGONAL = (1, 0), (1, 1)
_ATOMS = {
    "W": [_STRAIGHT],
    "F": [_DIAGONAL],
    "D": [(2, 0)],
    "N": [(2, 1)],
    "A": [(2, 2)],
    "H": [(3, 0)],
    "C": [(3, 1)],
    "L": [(3, 1)],
    "Z": [(3, 2)],
    "J": [(3, 2)],
    "G": [(3, 3)],
    "K": [_STRAIGHT, _DIAGONAL],
    "R": [_STRAIGHT],
    "B": [_DIAGONAL],
    "Q": [_STRAIGHT, _DIAGONAL],
}
OWN_MODIFIERS = "mcnfblrvsh"
_TERM = re.compile(r"([a-z]*)([A-Z])(\2|[0-9]{1,2})?")
_DIRECTION = re.compile(r"([fbvlrsh])\1|[fbvh][lrsh]|[lrsh][fbvh]|[fbvlrsh]")


@dataclass(frozen=True)
class Leg:
    """One direction of one Betza term. For example, `R` has four legs.

    Each leap goes `right` files to the right and `up` ranks up, as the first side sees the board.
    `limit` is the greatest number of leaps in a row, or 0 for any number. `moves` says if it can
    land on an empty cell, and `captures` if it can capture. If it is `blockable`, a piece in the
    way stops it. `modifiers` holds the letters that rules have added to Betza notation.
    """

    right: int
    up: int
    limit: int
    moves: bool
    captures: bool
    blockable: bool
    modifiers: str

    @cached_property
    def _turned(self) -> "Leg":
        return replace(self, right=-self.right, up=-self.up)


def parse_betza(text: str, supplied: str, elsewhere: Mapping[str, str]) -> tuple[Leg, ...]:
    """Read `text`, allowing the modifiers in `supplied`; raise ValueError at the first fault.

    `elsewhere` names the rule that would supply each other modifier. The error's second
    argument is the character's number.
    """
    legs: list[Leg] = []
    at = 0

    def fault(index: int, cause: str) -> ValueError:
        return ValueError(f"in {quote(text)} at character {index + 1}: {cause}", index + 1)

    while at < len(text):
        if text[at] == " ":
            at += 1
            continue
        term = _TERM.match(text, at)
        if term is None:
            raise fault(
                at, f"{quote(text[at:])} is not a move; each move needs a capital letter, as in fW"
            )
        letters, atom, repeat = term.groups()
        for index, letter in enumerate(letters, at):
            if letter in OWN_MODIFIERS or letter in supplied:
                continue
            if letter in elsewhere:
                rule = elsewhere[letter]
                raise fault(index, f'"{letter}" needs the rule "{rule}"; add [rules.{rule}]')
            hint = (
                f'; did you mean the atom "{letter.upper()}"?' if letter.upper() in _ATOMS else ""
            )
            raise fault(index, f'no installed rule supplies the modifier "{letter}"{hint}')
        if atom not in _ATOMS:
            raise fault(term.start(2), f'no atom "{atom}"; choose from {" ".join(_ATOMS)}')
        foreign = "".join(sorted(set(letters) - set(OWN_MODIFIERS)))
        if foreign and "n" in letters:
            raise fault(at, f'"n" cannot be combined with "{foreign}"')
        rides = repeat == atom or atom in "RBQ"
        limit = int(repeat) if repeat and repeat != atom else 0 if rides else 1
        moves, captures = "m" in letters or "c" not in letters, "c" in letters or "m" not in letters
        words = [
            word[0] if len(word[0]) == 2 else word[0] * 2 for word in _DIRECTION.finditer(letters)
        ]
        if len(_ATOMS[atom]) == 1 and _ATOMS[atom][0][1] == 0:
            # On a straight atom "fs" means forward or sideways, not something in between.
            words = [letter * 2 for word in words for letter in word]
        leaps = [leap for shape in _ATOMS[atom] for leap in _leaps(*shape, words)]
        if not leaps:
            raise fault(at, f"{quote(term[0])} selects no direction")
        legs += (Leg(*leap, limit, moves, captures, "n" in letters, foreign) for leap in leaps)
        at = term.end()
    return tuple(dict.fromkeys(legs))


def _leaps(long: int, short: int, words: list[str]) -> Iterator[tuple[int, int]]:
    for upright, up, right in product((True, False), (1, -1), (1, -1)):
        vertical, sideways = "fv" if up > 0 else "bv", "rs" if right > 0 else "ls"
        major, minor = (vertical, sideways) if upright else (sideways, vertical)
        turns_right = upright == (up == right)
        if not words or any(_selects(word, major, minor, turns_right) for word in words):
            yield (right * short, up * long) if upright else (right * long, up * short)


def _selects(word: str, major: str, minor: str, turns_right: bool) -> bool:
    """Whether a direction word covers the leap whose long and short parts go those ways."""
    first, second = word[0], word[1]
    if first == second:
        return first in major
    if first == "h":
        return second == ("r" if turns_right else "l")
    if second == "h":
        return first in major + minor
    return first in minor and second in major
