"""The game ends when a side has too few of some pieces left."""

from typing import Literal

from pydantic import Field

from variantry import Ending, Options, Outcome, PieceNames, Position, Rule, hookimpl

from ..support.phrases import series
from ..support.results import VERBS, Priority, Result, ranked, winner


class ExtinctionOptions(Options):
    pieces: PieceNames | None = Field(None, description="The pieces that count; by default all.")
    each: bool = Field(False, description="Whether running out of any one kind is enough.")
    count: int = Field(0, ge=0, description="How many are left when it applies.")
    opponent_has: int = Field(0, ge=0, description="How many the opponent must still have.")
    reply: bool = Field(False, description="Whether a side may first try to even the count.")
    result: Result = Field("loss", description="For the side that has run out.")
    both: Literal["draw", "mover"] = Field(
        "draw", description="When both run out at once: a draw, or the mover gets the result."
    )
    priority: Priority = 0


class Extinction(Rule[ExtinctionOptions]):
    """A side with none of the pieces, on the board or in hand, loses or wins."""

    name = "extinction"
    after = ("hands",)
    before = ("goal",)  # so that turning the score round turns only the material

    @hookimpl
    def prepare(self) -> None:
        variant, options = self.variant, self.options
        self.decisive = options.result != "draw"
        self.names = options.pieces or [n for n, kind in variant.kinds.items() if not kind.neutral]
        self.groups = [[name] for name in self.names] if options.each else [self.names]
        self.others = {
            (side, group[0]): bytes(set(range(256)) - {p.code for p in variant.pieces(group, side)})
            for side in variant.sides
            for group in self.groups
        }

    def _has(self, position: Position, side: str, group: list[str], least: int) -> bool:
        count = len(position.placement.translate(None, self.others[side, group[0]]))
        if count < least:
            hand = position.info().get("hands", {}).get(side, {})
            count += sum(hand.get(name, 0) for name in group)
        return count >= least

    def _has_run_out(self, position: Position, side: str) -> bool:
        options = self.options
        for group in self.groups:
            if not self._has(position, side, group, options.count + 1):
                needed = options.opponent_has + (options.reply and side == position.turn)
                if self._has(position, self.variant.opponent(side), group, needed):
                    return True
        return False

    @hookimpl
    def stop(self, position: Position) -> Ending | None:
        placement, few = position.placement, self.options.count
        for others in self.others.values():
            if len(placement.translate(None, others)) <= few:
                break
        else:
            return None
        gone = [side for side in self.variant.sides if self._has_run_out(position, side)]
        if not gone:
            return None
        options = self.options
        side = gone[0] if len(gone) == 1 else self.variant.opponent(position.turn)
        result = "draw" if len(gone) > 1 and options.both == "draw" else options.result
        return ranked(Outcome(winner(self.variant, side, result), self.name), options.priority)

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        vanishing = side if self.options.result == "win" else self.variant.opponent(side)
        royals = self.variant.royals(vanishing)  # a royal piece is never captured
        for group in self.groups:
            if len(position.find(p for p in royals if p.name in group)) <= self.options.count:
                return None
        return (self.name,)

    @hookimpl
    def warn(self) -> list[str] | None:
        options = self.options
        idle = options.reply and options.opponent_has <= options.count
        return ["reply needs opponent_has to be above count"] if idle else None

    @hookimpl
    def evaluate(self, score: float) -> float:
        is_to_lose_all = self.options.result == "win" and self.options.pieces is None
        return -score if is_to_lose_all else score

    @hookimpl
    def describe(self) -> str:
        options = self.options
        pieces = series(options.pieces or ["piece"], "or" if options.each else "and")
        few = f"only {options.count} of its" if options.count else "none of its"
        text = f"A side left with {few} {pieces}{'' if options.pieces else 's'}"
        if options.each:
            text = f"A side that is down to {options.count} of any one kind ({pieces})"
        if options.opponent_has:
            text += f", while the other has {options.opponent_has} or more,"
        text += f" {VERBS[options.result]}."
        return text + (" It first gets one move to even the count." if options.reply else "")
