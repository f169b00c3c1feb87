"""Moving again after a move that meets a condition."""

import re
from typing import Any

from pydantic import Field

from variantry import Draft, Move, Options, Position, TurnPart, Variant, View, hookimpl, say

from .. import roles
from ..conditions.rule import ABOUT_A_MOVE, ON_ANY_BOARD, ConditionRule, Sentence, is_asked_about
from ..conditions.syntax import ALWAYS, Condition
from ..conditions.terms import Type
from ..support.phrases import sentences
from ..support.sides import checked_by


class AgainOptions(Options):
    condition: Condition = Field(
        alias="if", description="The condition for a move to give another."
    )
    only: Condition = Field(
        ALWAYS,
        description=(
            "The condition that the next move must meet. In it, the name of the rule's table is "
            "the cell on which the move before has ended."
        ),
    )
    optional: bool = Field(True, description="If true, the player may say `stop` instead.")
    whole: bool = Field(
        False,
        description="If true, the next move may be any that can begin a turn, such as a drop or a "
        "roll. It is not optional, and can give yet another. A move that gives check gives none.",
    )
    repeats: bool = Field(False, description="If true, the next move can give yet another.")
    text: Sentence = None


class Again(ConditionRule[AgainOptions], roles.AddsParts, roles.Watched):
    """Lets a side move a piece once more after a move that meets a [condition](conditions.md).

    That move is a [part of the turn](rules.md#a-turn-with-several-parts). Unless it is `whole`,
    it cannot be a drop or castling. It never captures a royal piece.
    """

    name = "again"
    by_side = ("side",)
    acts_during_a_move = True
    conflicts = (roles.HidesCells,)  # a turn that goes on would tell of a hidden move

    def __init__(self, variant: Variant, key: str, options: AgainOptions) -> None:
        super().__init__(variant, key, options)
        self.part: TurnPart[Any] = TurnPart(
            None,
            name=key,
            moves=self._due_moves,
            words=say("move again"),
            optional=options.optional,
        )
        if options.whole:
            self.part = TurnPart(False, name=key)

    @hookimpl(trylast=True)
    def prepare(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9_]*", self.key):
            raise self.problem(None, "its name must have only a to z, digits and _")
        given = self.options.model_fields_set & {"only", "optional", "repeats"}
        if self.options.whole and given:
            raise self.problem(min(given), "this cannot be combined with whole")
        self.test = self.formula("if", self.options.condition, Type.TRUTH, ABOUT_A_MOVE)
        self.only = self.formula("only", self.options.only, Type.TRUTH, ON_ANY_BOARD)

    def _moves(self, view: View, side: str) -> list[Move]:
        return [move for move in view.moves_of(side) if self.only.value(view, side, move)]

    def _due_moves(self, view: View) -> list[Move]:
        return self._moves(view, view.turn)

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        move, side = draft.move, draft.mover
        is_over = draft.before.due is not None and not (self.options.repeats or self.options.whole)
        if (
            is_asked_about(move)
            and not is_over
            and self.test.value(draft.before, side, move, draft)
        ):
            if self.options.whole:
                self.part.set(draft, not checked_by(draft))
                return
            self.part.set(draft, move.target)
            if not self._moves(draft, side):
                self.part.set(draft, None)

    def comes_into_play(self, position: Position, move: Move) -> bool:
        return self.part in position.parts_due

    @hookimpl
    def describe(self) -> str:
        options, only = self.options, self.words("only")
        if options.whole:
            check = self.variant.having(roles.Royalty) and say("A check ends your turn.")
            return options.text or sentences(self.when(say("You move again")), check)
        return options.text or sentences(
            self.when(
                say("You may move once more")
                if options.optional
                else say("You must move once more")
            ),
            options.optional and say("To end your turn instead, play stop."),
            only != "always" and say("It must be a move for which {condition}.", condition=only),
            self.key in only
            and say('The cell where you have just landed is marked as "{name}".', name=self.key),
            options.repeats and say("This can happen several times in a turn."),
        )
