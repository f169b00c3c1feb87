"""A draw when nobody can win any more."""

from pydantic import Field

from variantry import Ending, Options, Outcome, Position, Rank, Rule, hookimpl


class InsufficientMaterialOptions(Options):
    priority: int = Field(2, description="Its order among adjudications; the highest is reported.")


class InsufficientMaterial(Rule[InsufficientMaterialOptions]):
    """Draws once the other rules have ruled out every way to win, for every side."""

    name = "insufficient_material"
    decisive = False

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        if any(map(position.can_win, self.variant.sides)):
            return None
        return Ending(Outcome(None, self.name), Rank.ADJUDICATION, priority=self.options.priority)

    @hookimpl
    def describe(self) -> str:
        return "The game is drawn when neither side has the pieces to win."
