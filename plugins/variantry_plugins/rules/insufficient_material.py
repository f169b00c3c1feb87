"""A draw when nobody can win any more."""

from pydantic import Field

from variantry import Ending, Options, Outcome, Position, Rank, Rule, hookimpl

from ..support.armies import can_always_be_won
from ..support.results import ADJUDICATION_PRIORITY


class InsufficientMaterialOptions(Options):
    priority: int = Field(2, description=ADJUDICATION_PRIORITY)


class InsufficientMaterial(Rule[InsufficientMaterialOptions]):
    """Draws the game when no side can win any more.

    This rule does not look at the pieces itself. It relies on other rules, such as
    `mating_material`, to say that a side cannot win.
    """

    name = "insufficient_material"
    max_sides = 8
    any_board = True
    decisive = False
    after = ("mating_material",)  # which finds out in `prepare` if it goes by material

    @hookimpl
    def prepare(self) -> None:
        rules = (rule for rule in self.variant.rules if hasattr(rule, "rule_out"))
        if all(rule.by_material for rule in rules):
            self.ends_only(material=True)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        for side in self.variant.sides:
            if position.can_win(side):
                return None
        return Ending(Outcome(None, self.name), Rank.ADJUDICATION, priority=self.options.priority)

    @hookimpl
    def describe(self) -> str | None:
        if can_always_be_won(self.variant):
            return None
        return "The game is drawn when no side has enough pieces left to win in any way."
