"""A back rank of randomly chosen pieces."""

from collections import Counter
from random import Random
from typing import Annotated

from pydantic import Field

from variantry import Options, PieceName, PieceNames, Rule, Setup, hookimpl

from ..support.back_rank import back_rank, draw_below, set_back_ranks
from ..support.phrases import series

MOST_DRAWS = 200


class RandomArmyOptions(Options):
    values: dict[PieceName, Annotated[int, Field(ge=0, le=100)]] = Field(
        min_length=1, description="The pieces to choose from, with what each is worth."
    )
    points: int | None = Field(None, description="What the chosen pieces must be worth together.")
    keep: PieceNames = Field(
        ["king"], description="Pieces of the start that stay, on random files."
    )


class RandomArmy(Rule[RandomArmyOptions]):
    """Fills the back rank at random, the same for both sides and with nobody in check."""

    name = "random_army"
    conflicts = ("random_army",)

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        rank = back_rank(self.variant)
        self.files = list(rank)
        self.kept = [name for name in rank.values() if name in options.keep]
        self.slots = len(rank) - len(self.kept)
        self.values = {
            n: 0 if options.points is None else v for n, v in sorted(options.values.items())
        }
        # ways[n][p] counts the rows of n pieces worth p, so that every army is equally likely.
        self.ways = [Counter({0: 1})]
        for _ in range(self.slots):
            longer: Counter[int] = Counter()
            for points, count in self.ways[-1].items():
                for value in self.values.values():
                    longer[points + value] += count
            self.ways.append(longer)
        if not self.ways[-1][options.points or 0]:
            raise self.problem(
                "points", f"no {self.slots} of these pieces are worth {options.points}"
            )

    def _army(self, random: Random) -> list[str]:
        army: list[str] = []
        points = self.options.points or 0
        for left in reversed(range(self.slots)):
            ticket = draw_below(random, self.ways[left + 1][points])
            for name, value in self.values.items():
                ticket -= self.ways[left][points - value]
                if ticket < 0:
                    army.append(name)
                    points -= value
                    break
        for name in self.kept:
            army.insert(draw_below(random, len(army) + 1), name)
        return army

    @hookimpl
    def arrange(self, setup: Setup, random: Random) -> None:
        for _ in range(MOST_DRAWS):
            set_back_ranks(setup, self.files, self._army(random))
            if not any(map(setup.in_check, self.variant.sides)):
                return
        raise self.problem(None, f"each of {MOST_DRAWS} armies began with a check")

    @hookimpl
    def describe(self) -> str:
        options = self.options
        worth = "" if options.points is None else f", worth {options.points} points in all"
        choice = series(f"{name} ({value})" for name, value in options.values.items())
        return (
            f"Both sides get the same random back rank: the {series(options.keep, 'and')}, and "
            f"{self.slots} pieces that are each a {choice}{worth}."
        )
