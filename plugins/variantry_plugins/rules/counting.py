"""Counting the board once the players have passed."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from variantry import Ending, Options, Outcome, Position, Rule, VariantryError, hookimpl

from ..stones.dead_stones import dead_cells
from ..stones.grid import Grid
from ..stones.regions import Stones, other
from ..stones.seki import in_seki


class CountingOptions(Options):
    method: Literal["territory", "area"] = Field(
        "territory", description="Territory and prisoners, or territory and stones."
    )
    komi: float = Field(0, description="Points for the second side.")
    compensation: float = Field(0, description="More points for it, to make up for a handicap.")
    return_prisoners: bool = Field(
        False, description="Prisoners fill their owner's territory rather than add to the captor's."
    )
    seki_counts: bool = Field(True, description="Whether the eyes of a seki are territory.")
    agree_on_dead: bool = Field(
        True, description="Whether the players remove dead stones; if not, all stones count."
    )


@dataclass(frozen=True)
class Tally:
    """One side's count. The parts add up to `total`; one that the rules ignore is 0."""

    territory: int
    stones: int
    prisoners: int
    komi: float
    compensation: float

    @property
    def total(self) -> float:
        return self.territory + self.stones + self.prisoners + self.komi + self.compensation


class Counting(Rule[CountingOptions]):
    """When passes stop play, the side with more points wins."""

    name = "counting"
    requires = ("passing", "prisoners")
    conflicts = ("counting",)

    @hookimpl
    def prepare(self) -> None:
        self.grid = Grid(self.variant)
        if any(kind.neutral for kind in self.variant.kinds.values()):
            raise self.problem(None, "it cannot count a board with neutral pieces")

    def stones(self, position: Position) -> Stones:
        return Stones(self.variant.board, self.grid, position.placement)

    def whole_groups(self, position: Position, marked: Collection[int]) -> set[int]:
        cells: set[int] = set()
        for cell in marked:
            if position.at(cell) is None:
                raise VariantryError(f"there is no stone on {self.variant.board.names[cell]}")
            if cell not in cells:
                cells.update(self.grid.block(position.placement, cell))
        return cells

    def territory(self, position: Position, dead: Collection[int]) -> dict[str, set[int]]:
        stones = self.stones(position).without(dead)
        found = {}
        for owner, side in enumerate(self.variant.sides, 1):
            found[side] = {cell for region in stones.territory(owner) for cell in region}
            if not self.options.seki_counts:
                found[side] -= in_seki(stones, owner, dead)
        return found

    def tally(self, position: Position, dead: Collection[int]) -> dict[str, Tally]:
        """Each side's count, with the stones on the `dead` cells taken off."""
        options, sides = self.options, self.variant.sides
        owners = self.stones(position).owners
        removed = [owners[cell] for cell in dead]
        taken = position.info()["prisoners"]
        lost = {owner: taken[sides[other(owner) - 1]] + removed.count(owner) for owner in (1, 2)}
        territory = self.territory(position, dead)
        tallies = {}
        for owner, side in enumerate(sides, 1):
            prisoners = -lost[owner] if options.return_prisoners else lost[other(owner)]
            on_board = owners.count(owner) - removed.count(owner)
            by_area = options.method == "area"
            tallies[side] = Tally(
                territory=len(territory[side]),
                stones=on_board if by_area else 0,
                prisoners=0 if by_area else prisoners,
                komi=options.komi if owner == 2 else 0.0,
                compensation=options.compensation if owner == 2 else 0.0,
            )
        return tallies

    def _outcome(self, position: Position, dead: set[int], provisional: bool) -> Outcome:
        scores = {side: tally.total for side, tally in self.tally(position, dead).items()}
        winner = max(scores, key=scores.__getitem__) if len(set(scores.values())) > 1 else None
        names, owned = self.variant.board.names, self.territory(position, dead)
        details = {
            "dead": [names[cell] for cell in sorted(dead)],
            "territory": {side: [names[c] for c in sorted(cells)] for side, cells in owned.items()},
        }
        return Outcome(winner, "score", scores=scores, details=details, provisional=provisional)

    @hookimpl
    def judge(self, position: Position, stops: list[Outcome]) -> Ending | None:
        if all(stop.reason != "passes" for stop in stops):
            return None
        return Ending(self._outcome(position, set(), self.options.agree_on_dead), priority=1)

    @hookimpl
    def estimate_dead(self, position: Position, seed: int) -> set[int]:
        return dead_cells(self.stones(position), seed)

    @hookimpl
    def settle(self, position: Position, dead: frozenset[int]) -> Outcome:
        return self._outcome(position, self.whole_groups(position, dead), False)

    @hookimpl
    def describe(self) -> str:
        options = self.options
        first = (
            "the players take off the dead stones"
            if options.agree_on_dead
            else "every stone counts as alive"
        )
        counted = "stones and territory" if options.method == "area" else "territory and prisoners"
        return (
            f"When passes stop play, {first}, and the side with more {counted} wins. "
            f"{self.variant.sides[1].capitalize()} gets {options.komi + options.compensation:g} "
            f"points more.{'' if options.seki_counts else ' Eyes in a seki are no territory.'}"
        )
