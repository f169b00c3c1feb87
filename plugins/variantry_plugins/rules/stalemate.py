"""What having no legal move means."""

from pydantic import Field

from variantry import Ending, Options, Outcome, Position, Rank, Rule, hookimpl

from ..support.results import Result, winner


class StalemateOptions(Options):
    result: Result = Field("draw", description="The result for the side that cannot move.")


class Stalemate(Rule[StalemateOptions]):
    """Ends the game when the side to move has no legal move and is not checkmated."""

    name = "stalemate"

    @hookimpl
    def prepare(self) -> None:
        self.decisive = self.options.result != "draw"

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        if position.permitted_moves():
            return None
        side = winner(self.variant, position.turn, self.options.result)
        return Ending(Outcome(side, "stalemate"), Rank.NO_MOVE)

    @hookimpl
    def describe(self) -> str:
        result = {"win": "you win", "loss": "you lose", "draw": "the game is drawn"}
        unless = " and are not in check" if self.variant.rule("check") else ""
        return f"If you have no legal move{unless}, {result[self.options.result]} (stalemate)."
