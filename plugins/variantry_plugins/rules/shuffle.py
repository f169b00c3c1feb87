"""A shuffled back rank, numbered as in Chess960."""

from collections import Counter
from math import comb
from random import Random

from pydantic import Field

from variantry import Options, PieceName, Rule, Setup, hookimpl

from ..support.back_rank import back_rank, draw_below, set_back_ranks


class ShuffleOptions(Options):
    number: int | None = Field(
        None, ge=0, description="Which arrangement; by default a random one."
    )
    opposite_colours: PieceName | None = Field(None, description="A pair kept on unlike colours.")
    in_order: list[PieceName] = Field([], description="Pieces that keep this order from the left.")


class Shuffle(Rule[ShuffleOptions]):
    """Shuffles the start's back rank, the same for both sides."""

    name = "shuffle"
    conflicts = ("shuffle", "random_army")

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        rank = back_rank(self.variant)
        self.files = list(rank)
        left = Counter(rank.values())
        if Counter(options.in_order) - left:
            raise self.problem("in_order", "the start's back rank does not hold these pieces")
        left -= Counter(options.in_order)
        # Each step chooses `count` of the free files that it allows. Their order is the numbering.
        self.steps: list[tuple[str, int, list[int]]] = []
        self.total = 1
        if name := options.opposite_colours:
            for files in ([f for f in rank if f % 2], [f for f in rank if not f % 2]):
                if left[name] != 2 or not files:
                    raise self.problem(
                        "opposite_colours", "the back rank has no such pair to split"
                    )
                self.steps.append((name, 1, files))
                self.total *= len(files)
            del left[name]
        free = len(rank) - len(self.steps)
        for piece in self.variant.pieces(side=self.variant.sides[0]):
            if count := left.pop(piece.name, 0):
                self.steps.append((piece.name, count, self.files))
                self.total *= comb(free, count)
                free -= count
        if options.number is not None and options.number >= self.total:
            raise self.problem("number", f"should be from 0 to {self.total - 1}")

    @hookimpl
    def arrange(self, setup: Setup, random: Random) -> None:
        number = (
            draw_below(random, self.total) if self.options.number is None else self.options.number
        )
        placed: dict[int, str] = {}
        for name, count, allowed in self.steps:
            free = [file for file in allowed if file not in placed]
            number, index = divmod(number, comb(len(free), count))
            placed |= dict.fromkeys(_combination(free, count, index), name)
        rest = iter(self.options.in_order)
        set_back_ranks(setup, self.files, [placed.get(file) or next(rest) for file in self.files])

    @hookimpl
    def describe(self) -> str:
        if self.options.number is not None:
            return (
                f"The back rank is shuffle number {self.options.number}, the same for both sides."
            )
        return f"The back rank is one of {self.total:,} shuffles, the same for both sides."


def _combination(items: list[int], count: int, index: int) -> list[int]:
    """The `index`th choice of `count` items, in dictionary order."""
    chosen: list[int] = []
    for passed, item in enumerate(items, 1):
        if len(chosen) < count:
            with_item = comb(len(items) - passed, count - len(chosen) - 1)
            if index < with_item:
                chosen.append(item)
            else:
                index -= with_item
    return chosen
