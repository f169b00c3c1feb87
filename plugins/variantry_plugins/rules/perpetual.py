"""Losing by perpetual check or chase."""

from collections.abc import Iterator
from itertools import pairwise

from pydantic import Field

from variantry import (
    Ending,
    Options,
    Outcome,
    PieceName,
    PieceNames,
    Position,
    Rank,
    Rule,
    Setup,
    View,
    Zone,
    hookimpl,
)

from ..support.repetitions import occurrences

QUIET, CHASE, CHECK = range(3)


class ChaseOptions(Options):
    exempt: PieceNames = Field([], description="Pieces that may chase freely, as royal ones may.")
    fair_game: dict[PieceName, Zone] = Field({}, description="Where a piece may be chased freely.")
    values: dict[PieceName, int] = Field(
        {}, description="An attack on a piece of higher value is a chase even if it is protected."
    )


class PerpetualOptions(Options):
    count: int = Field(3, ge=2, le=100, description="The occurrence at which the cycle is judged.")
    chase: ChaseOptions | None = Field(None, description="What a chase is; without it none loses.")
    priority: int = Field(4, description="Its order among adjudications; the highest is reported.")


class Perpetual(Rule[PerpetualOptions]):
    """At a repetition, a side that checked with every move loses, or else one that chased."""

    name = "perpetual"
    requires = ("check",)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        times = occurrences(position, self.options.count)
        if len(times) < self.options.count:
            return None
        cycle = position.history(since=times[-1])
        conduct = sorted((*self._conduct(cycle, side), side) for side in self.variant.sides)
        (least, _, winner), (most, chased, _) = conduct[0], conduct[-1]
        if least == most:
            draw = Ending(
                Outcome(None, "repetition"), Rank.ADJUDICATION, priority=self.options.priority
            )
            return None if most == QUIET else draw
        outcome = Outcome(winner, "perpetual_check")
        if most == CHASE and (piece := position.at(chased)):
            details = {"chased": {"name": piece.name, "cell": self.variant.board.names[chased]}}
            outcome = Outcome(winner, "perpetual_chase", details=details)
        return Ending(outcome, Rank.ADJUDICATION, priority=self.options.priority)

    def _conduct(self, cycle: list[Position], side: str) -> tuple[int, int]:
        """How forcing all of a side's moves were, and for a chase where the victim now stands."""
        enemy = self.variant.opponent(side)
        steps = list(pairwise(cycle))
        if all(after.in_check(enemy) for before, after in steps if before.turn == side):
            return CHECK, 0
        if self.options.chase is None:
            return QUIET, 0
        victims = set(cycle[0].find(self.variant.pieces(side=enemy)))
        for before, after in steps:
            move = after.last_move
            if before.turn == side:
                victims = {
                    v
                    for v in victims
                    if self._threatened(after, v) and not self._threatened(before, v)
                }
            elif move is not None and move.origin in victims and move.target is not None:
                victims = victims - {move.origin} | {move.target}
        return (CHASE, min(victims)) if victims else (QUIET, 0)

    def _threatened(self, view: View, cell: int) -> bool:
        chase, victim = self.options.chase, view.at(cell)
        if chase is None or victim is None or victim in self.variant.royals(victim.side):
            return False
        if cell in chase.fair_game.get(victim.name, {}).get(victim.side, ()):
            return False
        for source, captured in self._captures(view, cell):
            attacker = view.at(source)
            assert attacker is not None
            if attacker.name in chase.exempt or attacker in self.variant.royals(attacker.side):
                continue
            own, prize = (chase.values.get(piece.name) for piece in (attacker, victim))
            if own is not None and prize is not None and own < prize:
                return True
            exchange = attacker.name == victim.name and cell in dict(self._captures(view, source))
            if not exchange and not any(self._captures(captured, cell)):
                return True
        return False

    def _captures(self, view: View, target: int) -> Iterator[tuple[int, Setup]]:
        """Who can take on `target` and what results, overlooking a check that already stands."""
        for source in view.attackers(target):
            piece = view.at(source)
            assert piece is not None
            after = view.edit()
            after.put(source, None)
            after.put(target, piece)
            royals = after.find(self.variant.royals(piece.side))
            if all(
                set(after.attackers(cell)) <= set(() if cell == target else view.attackers(cell))
                for cell in royals
            ):
                yield source, after

    @hookimpl
    def describe(self) -> str:
        chase = ", or else chased one piece with every move," if self.options.chase else ""
        return (
            f"When a position has occurred {self.options.count} times, a side that gave check with "
            f"every move{chase} loses, unless both did."
        )
