"""Seeds in pits, which a move sows along a track, as in the mancala games."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal

from pydantic import Field

from variantry import (
    Draft,
    Move,
    Options,
    Position,
    Setup,
    Track,
    Value,
    Zone,
    because,
    hookimpl,
    say,
    say_many,
)

from .. import roles
from ..conditions import Cells, Facts, GivesTerms, as_cells, cells_in, term
from ..conditions.rule import AFTER_A_MOVE, ConditionRule, Sentence
from ..conditions.syntax import Condition
from ..conditions.terms import Type
from ..shapes import Seeds
from ..support.phrases import amount, each_side, place, sentences, series

MAX_SEEDS = 9_999
MAX_SOWN = 20_000  # by one move. A few relays would go on for ever.


class SowingOptions(Options):
    track: Track = Field(
        description="The cells into which a side sows, in order. After the last comes the first."
    )
    pits: Zone = Field(description="The zone from which a side may sow.")
    seeds: int = Field(4, ge=0, le=99, description="How many seeds each of those has at the start.")
    store: Zone | None = Field(
        None, description="The one cell that gets a side's captures. It need not be on its track."
    )
    skips_origin: bool = Field(
        False, description="If true, a move that goes all the way round leaves its own pit empty."
    )
    relay: Literal["none", "last", "next"] = Field(
        "none",
        description="With `last`, if the last seed falls into a pit that had seeds, those are sown "
        "on. With `next`, the seeds of the pit after it are. A store never relays.",
    )
    capture: Condition | None = Field(
        None, description="The cells whose seeds then go to the store, written like a condition."
    )
    spares_all: bool = Field(
        False, description="If true, a move that would empty all enemy pits captures nothing."
    )
    text: Sentence = Field(None, description="Your own words for the capture, for the rules page.")


class Sowing(ConditionRule[SowingOptions], GivesTerms, roles.ShowsShapes):
    """Lets a side lift all the seeds of one of its pits, and drop them one by one along its track.

    The move is written as the pit's name. In a [condition](conditions.md), `origin` is that pit and
    `target` is where the last seed falls. `seeds(cells)` counts seeds, and `seeds_at_least(2)` is
    the cells with two or more. The FEN has a field such as `seeds=a1:4,b1:3`.
    """

    name = "sowing"
    once = True
    acts_during_a_move = True
    conflicts = (roles.HidesCells, roles.Placing)  # a new piece is written as its cell too
    seeds: Value[Any] = Value(0, per="cell", drawn=False)

    @hookimpl(trylast=True)
    def prepare(self) -> None:
        options, names = self.options, self.variant.board.names
        self.tracks = {side: list(dict.fromkeys(options.track[side])) for side in self.sides}
        self.stores = {side: min(cells) for side, cells in (options.store or {}).items() if cells}
        for side, track in self.tracks.items():
            if off := options.pits[side].difference(track):
                raise self.problem("pits", f"{names[min(off)]} is not on the track of {side}")
            if (options.capture or options.store) and len((options.store or {}).get(side, ())) != 1:
                raise self.problem("store", "each side needs one cell as its store")
        self.capture = options.capture and self.formula(
            "capture", options.capture, Type.CELLS, AFTER_A_MOVE
        )
        self.pits = {side: sorted(options.pits[side]) for side in self.sides}
        self.cells = sorted({*self.stores.values()}.union(*self.tracks.values()))
        self._move = cache(lambda pit, last: Move(names[pit], None, pit, last, aim=pit, tag="sow"))

    def _sown(self, before: tuple[int, ...], side: str, pit: int) -> tuple[list[int], int]:
        """The seeds after the move, and the cell of its last one."""
        options, track, seeds = self.options, self.tracks[side], list(before)
        at, last, sown = track.index(pit), pit, 0
        while True:
            hand, seeds[pit] = seeds[pit], 0
            sown += hand
            while hand:
                at = (at + 1) % len(track)
                if track[at] != pit or not options.skips_origin:
                    last, hand = track[at], hand - 1
                    seeds[last] += 1
            if options.relay == "next":
                at = (at + 1) % len(track)
            pit = track[at]
            has_seeds = seeds[pit] > (options.relay == "last")
            is_over = options.relay == "none" or sown > MAX_SOWN or not has_seeds
            if is_over or pit in self.stores.values() or last in self.stores.values():
                return seeds, last

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        seeds, side = self.seeds.get(position), position.turn
        pits = (pit for pit in self.pits[side] if seeds[pit])
        return [self._move(pit, self._sown(seeds, side, pit)[1]) for pit in pits]

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "sow"

    @hookimpl
    def on_move(self, draft: Draft) -> bool:
        move, side = draft.move, draft.mover
        if move.tag != "sow" or move.origin is None:
            return False
        seeds = self._sown(self.seeds.get(draft), side, move.origin)[0]
        self.seeds.set(draft, tuple(seeds))
        taken = (
            cells_in(self.capture.value(draft.before, side, move, draft)) if self.capture else ()
        )
        left = (pit for enemy in self.variant.enemies(side) for pit in self.pits[enemy])
        if taken and (not self.options.spares_all or any(seeds[p] for p in left if p not in taken)):
            for cell in taken:
                seeds[cell], count = 0, seeds[cell]
                seeds[self.stores[side]] += count
            self.seeds.set(draft, tuple(seeds))
        return True

    @term("{1} places along your track from a cell {0}", "nothing")
    def along(self, facts: Facts, cells: Cells, places: int) -> Cells:
        """The cells that many places further on your track. A number below 0 goes back."""
        track = self.tracks[facts.side]
        indexes = (at for at, cell in enumerate(track) if cells >> cell & 1)
        return as_cells(track[(at + places) % len(track)] for at in indexes)

    @term("in the unbroken run of cells {1} that ends on a cell {0}", "nothing")
    def run_back(self, facts: Facts, cells: Cells, through: Cells) -> Cells:
        """From the first cells backward on your track, for as long as each is among the second."""
        found = 0
        while cells := cells & through & ~found:
            found, cells = found | cells, self.along(facts, cells, -1)
        return found

    @hookimpl
    def arrange(self, setup: Setup) -> None:
        for pit in (pit for pits in self.pits.values() for pit in pits):
            self.seeds.set(setup, self.options.seeds, pit)

    @hookimpl
    def reject(self, position: Position) -> str | None:
        seeds, names = self.seeds.get(position), self.variant.board.names
        for cell, count in enumerate(seeds):
            if count < 0 or (count and cell not in self.cells):
                return f"{names[cell]} cannot hold {amount(count, 'seed')}"
        return f"there are more than {MAX_SEEDS:,} seeds" if sum(seeds) > MAX_SEEDS else None

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for cell in self.cells:
            name = self.variant.board.names[cell]
            reason = because("not_your_pit", "{cell} is not one of your pits", cell=name)
            if cell in self.pits[position.turn]:
                reason = because("empty_pit", "{cell} has no seed", cell=name)
            yield self._move(cell, cell), reason

    def board_shapes(self) -> list[Seeds]:
        return [Seeds(cell, 0) for cell in self.cells]

    def shapes(self, info: Mapping[str, Any], pieces: object) -> list[Seeds]:
        counts, names = info.get(self.seeds.name), self.variant.board.names
        if counts is None:  # they are secret
            return []
        return [Seeds(cell, counts.get(names[cell], 0)) for cell in self.cells]

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options, variant, names = self.options, self.variant, self.variant.board.names
        tracks = {
            side: say(
                "The track is {way}, and then begins again.",
                way=series((names[cell] for cell in self.tracks[side]), "and"),
            )
            for side in self.sides
        }
        relay = say(
            "When the last seed falls, if the pit after it has seeds, you lift them and go on."
        )
        if options.relay == "last":
            relay = say("When the last seed falls, if that pit had seeds, you lift them and go on.")
        captures = self.capture and sentences(
            options.text
            or say(
                "You then capture the seeds of each cell that is {cells}.",
                cells=self.words("capture"),
            ),
            say("Captured seeds go to your store."),
            options.spares_all and say("A move that would take all the enemy's seeds takes none."),
        )
        return sentences(
            say_many(
                "Your pits are {zone}, and each starts with {count} seed.",
                "Your pits are {zone}, and each starts with {count} seeds.",
                options.seeds,
                zone=place(variant, options.pits),
            ),
            say(
                "As your move, lift all the seeds of one of them, and drop one into each of the "
                "next cells of your track."
            ),
            each_side(tracks),
            options.skips_origin and say("The pit that you have emptied is passed over."),
            options.relay != "none" and relay,
            options.store and say("Your store is {zone}.", zone=place(variant, options.store)),
            captures,
        )
