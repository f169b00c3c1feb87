"""Backgammon's doubling cube."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Move,
    Options,
    Position,
    Rule,
    TurnPart,
    Value,
    because,
    hookimpl,
    say,
)

from .. import roles

_ROLL, _DOUBLE, _TAKE, _DROP = (Move(w, tag="cube") for w in ("roll", "double", "take", "drop"))
_BUTTONS = say("double (a move)"), say("take (a move)"), say("drop (a move)")  # for translators


class DoublingOptions(Options):
    most: int = Field(64, ge=2, le=1024, description="The highest number that the cube may show.")


class Doubling(Rule[DoublingOptions], roles.BeforeTheRoll, roles.Ends, roles.AddsParts):
    """Lets a side offer to double the stake before it rolls, as in backgammon.

    It plays `roll` or `double`. The enemy then plays `take`, and is the only side that may double
    next, or it plays `drop` and loses. The cube's number is a part of the outcome's `multiplier`. A
    match moves that many stakes, up to the stake's `limit`.
    """

    name = "doubling"
    result_words = say("the double was declined")
    reason = "dropped"
    ending_words = say("dropping a double")
    any_board = True
    once = True
    requires = (roles.NumberDice,)
    before = (roles.Compulsion, roles.NumberDice)
    after = (roles.SpendsDice,)

    @hookimpl
    def prepare(self) -> None:
        self.dice = self.variant.having(roles.NumberDice)[0]
        self.cube = Value(1)
        self.cube_owner: Value[Any] = Value(False, per="side", drawn=False)
        self.doubled, self.dropped = Value(False, drawn=False), Value(False, drawn=False)
        self.rolls = TurnPart(False)

    def _choices(self, position: Position) -> list[Move]:
        if self.doubled.get(position):
            return [_TAKE, _DROP]
        is_over = self.rolls.get(position) or self.dice.dice_left(position)
        is_theirs = self.cube_owner.get(position, self.variant.opponent(position.turn))
        is_highest = 2 * self.cube.get(position) > self.options.most
        return [] if is_over or is_theirs or is_highest else [_ROLL, _DOUBLE]

    def delays_the_roll(self, position: Position) -> bool:
        return bool(self._choices(position))

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        return self._choices(position)

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return [move for move in moves if move.tag == "cube"] or moves

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        if self.doubled.get(position):
            return because("double_offered", "you must first play take or drop")
        return because("roll_or_double", "you must first play roll or double")

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        move = draft.move
        if move.tag == "cube":
            self.rolls.set(draft, move == _ROLL)
            self.doubled.set(draft, move == _DOUBLE)
            self.dropped.set(draft, move == _DROP)
        if move == _TAKE:
            self.cube.set(draft, 2 * self.cube.get(draft))
            for side in self.variant.sides:
                self.cube_owner.set(draft, side == draft.mover, side)

    @hookimpl
    def stop(self, position: Position) -> Ending | None:
        return self.ending([position.turn], "win") if self.dropped.get(position) else None

    @hookimpl
    def multiply(self, position: Position) -> int:
        return self.cube.get(position)

    @hookimpl
    def reject(self, position: Position) -> str | None:
        cube, owners = self.cube.get(position), sum(self.cube_owner.get(position))
        most = self.options.most // (2 if self.doubled.get(position) else 1)
        if not 0 < cube <= most or cube.bit_count() > 1 or owners != (cube > 1):
            return f"the cube shows 1, or it has one owner and shows 2, 4 and so on up to {most}"
        is_early = self.doubled.get(position) and self.dice.dice_left(position)
        return "a side doubles before it rolls" if is_early else None

    @hookimpl
    def info(self, position: Position) -> Mapping[str, Any] | None:
        if self.doubled.get(position):
            return {"due": say("take the double, or drop it and lose")}
        is_due = self._choices(position) and not position.chances()
        return {"due": say("roll or double")} if is_due else None

    @hookimpl
    def evaluate(self, position: Position, score: float) -> float:
        """So the bot gives the cube away only when it is well ahead."""
        own, other = (
            self.cube_owner.get(position, side)
            for side in (position.turn, self.variant.opponent(position.turn))
        )
        is_offered = self.doubled.get(position)
        weight = 1 + 0.2 * (self.cube.get(position).bit_length() - 1 + is_offered)
        return weight * score + 0.8 * (is_offered or own) - 0.8 * (other and not is_offered)

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        return say(
            "Before you roll, you may offer to double the stake. Your enemy may drop, and lose the "
            "stake as it is. If it takes, the stake is doubled, and only it may double next. The "
            "stake can grow to {count} times the first one.",
            count=1 << self.options.most.bit_length() - 1,
        )
