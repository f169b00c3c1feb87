"""Winning by taking enough prisoners."""

from typing import Any

from pydantic import Field

from variantry import Ending, Options, Position, Rule, hookimpl

from ..support.other_rules import rule_named
from ..support.phrases import amount
from ..support.results import Priority, ending_for, rank_for


class CaptureCountOptions(Options):
    prisoners: int = Field(1, ge=1, le=999, description="How many prisoners a side needs to win.")
    priority: Priority = 0


class CaptureCount(Rule[CaptureCountOptions]):
    """A side wins when it has taken a certain number of prisoners, as in capture Go."""

    name = "capture_count"
    max_sides = 8
    any_board = True
    by_side = True
    requires = ("prisoners",)

    def _taken(self, position: Position) -> dict[str, int]:
        prisoners: Any = rule_named(self.variant, "prisoners")
        counts = prisoners.info(position)["prisoners"]
        return {side: counts[side] for side in self.sides if side not in position.out}

    @hookimpl
    def prepare(self) -> None:
        self.ends_only(material=True)

    @hookimpl
    def stop(self, position: Position) -> Ending | None:
        needed, priority = self.options.prisoners, self.options.priority
        sides = [side for side, count in self._taken(position).items() if count >= needed]
        if not sides:
            return None
        return ending_for(self.variant, sides, "win", self.name, rank_for(priority), priority)

    @hookimpl
    def describe(self) -> str:
        return f"You win when you have taken {amount(self.options.prisoners, 'prisoner')}."
