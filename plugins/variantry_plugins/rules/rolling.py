"""Dice with numbers."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations, product
from typing import Annotated, Any

from pydantic import Field

from variantry import (
    Draft,
    InvalidPosition,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    TurnPart,
    Value,
    View,
    hookimpl,
    quote,
    say,
    say_many,
)

from .. import roles
from ..conditions import Facts, GivesTerms, term
from ..shapes import Die
from ..support.phrases import sentences, series
from ..support.refusals import PASS_NOT_ALLOWED

MAX_ROLLS = 1_296
_PASS = Move("pass", tag="pass")


class RollingOptions(Options):
    dice: int = Field(2, ge=1, le=6, description="How many dice are rolled.")
    faces: list[Annotated[int, Field(ge=0, le=99)]] = Field(
        [1, 2, 3, 4, 5, 6], min_length=2, max_length=100, description="The numbers on a die."
    )
    total: bool = Field(False, description="If true, the dice are added up, and give one move.")
    doubles: int | None = Field(
        None, ge=1, le=6, description="How many moves a roll gives if all its dice are alike."
    )
    opening: bool = Field(
        False,
        description="If true, each of two sides rolls one die at the start, until they differ. The "
        "side with the higher one plays both.",
    )


class Rolling(
    Rule[RollingOptions], roles.NumberDice, roles.AddsParts, roles.ShowsShapes, GivesTerms
):
    """Rolls dice at the start of each turn. Each die gives the side one move.

    A roll is a move by chance, written as in `roll:6.5`, and the FEN has the dice that are left, as
    in `dice=5`. The rule `racing` moves by them. Any other move uses the highest die, which a
    [condition](conditions.md) knows as `pips`. A side that has no move must `pass`.
    """

    name = "rolling"
    max_sides = 8
    any_board = True
    once = True
    after = (roles.Compulsion, roles.SpendsDice)
    # These decide for themselves how many moves a turn has, or when a side may pass.
    conflicts = (roles.PieceDie, roles.SeveralMoves, roles.Passing, roles.HidesCells, roles.Royalty)

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        if len(options.faces) ** options.dice > MAX_ROLLS:
            raise self.problem("dice", f"the dice can fall in more than {MAX_ROLLS:,} ways")
        if options.doubles and (options.total or options.dice == 1):
            raise self.problem("doubles", "this needs several dice that are not added up")
        is_pair = len(self.variant.sides) == options.dice == 2 and len(set(options.faces)) > 1
        if options.opening and (options.total or not is_pair):
            raise self.problem(
                "opening", "this needs two sides, and two dice that are not added up"
            )
        self.dice = TurnPart("")
        self.opening = Value(False, drawn=False)
        falls = list(product(options.faces, repeat=options.dice))
        rolls = Counter(
            _word([sum(f)] if options.total else sorted(f, reverse=True)) for f in falls
        )
        self.rolls = {_roll(word, in_any_order=True): weight for word, weight in rolls.items()}
        firsts = Counter(_word(fall) for fall in falls if fall[0] != fall[-1])
        self.first_rolls = {_roll(word): weight for word, weight in firsts.items()}

    def most_moves(self) -> int:
        return 1 if self.options.total else max(self.options.dice, self.options.doubles or 0)

    def dice_left(self, view: View) -> tuple[int, ...]:
        return _numbers(self.dice.get(view))

    @hookimpl
    def arrange(self, setup: Setup) -> None:
        self.opening.set(setup, self.options.opening)

    @hookimpl
    def chances(self, position: Position) -> dict[Move, int] | None:
        if self.dice.get(position) or position.due:
            return None
        if self.opening.get(position):
            return self.first_rolls
        choices = self.variant.having(roles.BeforeTheRoll)
        return None if any(rule.delays_the_roll(position) for rule in choices) else self.rolls

    def _played_as(self, dice: tuple[int, ...]) -> list[int]:
        is_double = self.options.doubles and len(set(dice)) == 1
        return [dice[0]] * (self.options.doubles or 0) if is_double else sorted(dice, reverse=True)

    @hookimpl
    def on_chance(self, draft: Draft) -> None:
        if draft.move in self.rolls or draft.move in self.first_rolls:
            dice = _numbers(str(draft.move).removeprefix("roll:"))
            if self.opening.get(draft):
                draft.give_turn(self.variant.sides[dice[0] < dice[1]])
                self.opening.set(draft, False)
            self.dice.set(draft, _word(self._played_as(dice)))

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        before = draft.before
        if before.due is None and (dice := self.dice_left(before)) and draft.move is not _PASS:
            rules = self.variant.having(roles.SpendsDice)
            answers = (rule.dice_after(before, draft.move) for rule in rules)
            self.dice.set(draft, _word(next((a for a in answers if a is not None), dice[1:])))

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        return [_PASS] if self.dice.get(position) else None

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return [move for move in moves if move is not _PASS] or moves

    @hookimpl
    def why_narrowed(self) -> str:
        return PASS_NOT_ALLOWED

    @term("the number on the die")
    def pips(self, facts: Facts) -> int:
        """The highest die that is left to play, or 0 before the roll."""
        return max(self.dice_left(facts.view), default=0)

    @hookimpl
    def read_fen(self, setup: Setup) -> None:
        word = self.dice.get(setup)
        left = Counter(_numbers(word) if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})*", word) else [-1])
        rolls = (self._played_as(_numbers(str(roll)[5:])) for roll in self.rolls)
        if word and (self.opening.get(setup) or not any(left <= Counter(each) for each in rolls)):
            raise InvalidPosition(f"the dice that are left cannot be {quote(word)}")
        if self.opening.get(setup) and not self.options.opening:
            raise InvalidPosition("this game has no opening roll")
        self.dice.set(setup, word and _word(sorted(left.elements(), reverse=True)))

    @hookimpl
    def info(self, position: Position) -> dict[str, list[int]]:
        return {"dice": list(self.dice_left(position))}

    def shapes(self, info: Mapping[str, Any], pieces: object) -> list[Die]:
        return list(map(Die, info.get("dice", ())))

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options, faces = self.options, series(map(str, self.options.faces), "and")
        return sentences(
            say("At the start of your turn you roll a die with the faces {faces}.", faces=faces)
            if options.dice == 1
            else say(
                "At the start of your turn you roll {count} dice, each with the faces {faces}.",
                count=options.dice,
                faces=faces,
            ),
            say("Their total gives you one move.")
            if options.total
            else say("Each die gives you one move."),
            options.doubles
            and say_many(
                "If the dice are alike, you have {count} move with that number.",
                "If the dice are alike, you have {count} moves with that number.",
                options.doubles,
            ),
            options.opening
            and say(
                "To begin the game, each side rolls one die until they differ, and the side with "
                "the higher one plays both."
            ),
            say("If you have no move, you pass."),
        )


def _word(dice: Any) -> str:
    return ".".join(map(str, dice))


@lru_cache(4096)
def _numbers(word: str) -> tuple[int, ...]:
    return tuple(map(int, word.split("."))) if word else ()


def _roll(word: str, in_any_order: bool = False) -> Move:
    orders = dict.fromkeys(permutations(word.split(".")) if in_any_order else ())
    return Move(f"roll:{word}", tag="chance", aliases=tuple(f"roll:{_word(x)}" for x in orders))
