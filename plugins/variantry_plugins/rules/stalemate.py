"""What having no legal move means."""

from pydantic import Field

from variantry import Ending, Options, Outcome, Position, Rank, Rule, hookimpl

from ..support.results import Result, winner


class StalemateOptions(Options):
    result: Result = Field("draw", description="For the side to move.")


class Stalemate(Rule[StalemateOptions]):
    """Decides the game when the side to move has no legal move and is not mated."""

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
        return f"Having no legal move is otherwise a {self.options.result}."
