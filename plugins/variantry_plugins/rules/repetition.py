"""An ending when a position comes round too often."""

from pydantic import Field

from variantry import Ending, Options, Outcome, PerSide, Position, Rank, Rule, hookimpl

from ..support.phrases import series
from ..support.repetitions import occurrences
from ..support.results import VERBS, Result, winner


class RepetitionOptions(Options):
    count: int = Field(3, ge=2, le=100, description="The occurrence that ends the game.")
    claim: int = Field(0, ge=0, description="The occurrence that can be claimed; 0 for none.")
    result: PerSide[Result] = Field(
        "draw", validate_default=True, description="For the side that is then to move."
    )
    priority: int = Field(0, description="Its order among adjudications; the highest is reported.")


class Repetition(Rule[RepetitionOptions]):
    """Ends the game when the same pieces, turn and counted state have stood a number of times."""

    name = "repetition"

    @hookimpl
    def prepare(self) -> None:
        self.decisive = set(self.options.result.values()) != {"draw"}

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        options = self.options
        times = len(occurrences(position, options.count))
        if times >= options.count or 0 < options.claim <= times:
            side = winner(self.variant, position.turn, options.result[position.turn])
            return Ending(
                Outcome(side, "repetition"),
                Rank.ADJUDICATION,
                priority=options.priority,
                claimable=times < options.count,
            )
        return None

    @hookimpl
    def describe(self) -> str:
        results = self.options.result
        ends = series(f"{side} {VERBS[result]} if to move" for side, result in results.items())
        text = f"When a position occurs {self.options.count} times, "
        text += f"{ends}." if self.decisive else "the game is drawn."
        return text + (f" It can be claimed at {self.options.claim}." if self.options.claim else "")
