"""Moves by chance. They belong to the action that made them due, so no state waits for one."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from random import Random, SystemRandom

from ..errors import Refused, quote
from ..game.position import Position
from ..model.move import Move

Source = Callable[[Mapping[Move, Fraction]], Move]


def drawing_from(random: Random | None) -> Source:
    """It uses only whole numbers, so each move has exactly its probability."""
    if not isinstance(random, Random | None):
        raise TypeError(f"random is a random.Random or None, not {quote(random)}")
    below = (random or SystemRandom()).randrange

    def draw(chances: Mapping[Move, Fraction]) -> Move:
        total = lcm(*(chance.denominator for chance in chances.values()))
        left = Fraction(below(total), total)
        return next(move for move, chance in chances.items() if (left := left - chance) < 0)

    return draw


def repeating(texts: Iterable[str]) -> Source:
    """For a replay, which never draws."""
    waiting = iter(texts)

    def repeat(chances: Mapping[Move, Fraction]) -> Move:
        text = next(waiting, None)
        for move in chances:
            if str(move) == text:
                return move
        found = "none is stored" if text is None else f"it cannot be {quote(text)}"
        raise Refused("illegal_move", f"a move by chance is due, and {found}")

    return repeat


def before_chance(position: Position) -> Position:
    """The position right after the latest move that was not made by chance, or else the first."""
    while position.previous and position.last_move and position.last_move.tag == "chance":
        position = position.previous
    return position
