"""Betza notation as Fairy-Stockfish reads it. It supports less of the notation than variantry."""

import re
from functools import lru_cache

import variantry
from variantry import DefinitionError, Leg

_TERM = re.compile(r"([a-z]*)([A-Z])(\2|[0-9]*)")
_MAX_RIDE = 11  # the longest ride on the engine's largest board


@lru_cache(256)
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
    legs(re.sub("[ie]", "", betza))
    for term in _TERM.finditer(betza):
        letters, atom, repeat = term.groups()
        rides = bool(repeat) or atom in "RBQ"
        hops = "p" in letters or "g" in letters
        if (
            len(repeat) > 1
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
            usual += plain
        elif "m" in letters or "c" not in letters:  # the engine has no first-move captures
            initial.append("m" + re.sub("[mc]", "", plain))
    for text in (usual, "".join(initial)):
        _refuse_interfering_terms([leg for leg in legs(text) if leg.moves], betza)
        _refuse_interfering_terms([leg for leg in legs(text) if leg.captures], betza)
    return usual, initial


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
