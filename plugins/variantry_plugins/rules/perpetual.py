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
from ..support.results import ADJUDICATION_PRIORITY

QUIET, CHASE, CHECK = range(3)


class ChaseOptions(Options):
    exempt: PieceNames = Field(
        [],
        description=(
            "The pieces whose threats never count as a chase. Those of royal pieces never count "
            "either."
        ),
    )
    fair_game: dict[PieceName, Zone] = Field(
        {}, description="For a piece, a zone where threats against it do not count as a chase."
    )
    values: dict[PieceName, int] = Field(
        {},
        description=(
            "A value for each piece. A threat against a piece of higher value than the attacker "
            "is a chase even if that piece is protected."
        ),
    )


class PerpetualOptions(Options):
    count: int = Field(
        3,
        ge=2,
        le=100,
        description="How many times the position must occur before the rule applies.",
    )
    chase: ChaseOptions | None = Field(
        None,
        description=(
            "A table that makes perpetual chasing lose too. A threat is a chase if the piece is "
            "unprotected and cannot capture an attacker of its own kind first."
        ),
    )
    priority: int = Field(4, description=ADJUDICATION_PRIORITY)


class Perpetual(Rule[PerpetualOptions]):
    """Makes a side lose if it repeats a position by giving check with every move.

    The rule looks at all the moves since the position first occurred. With the `chase` option, a
    side also loses if each of its moves made a new threat to capture the same piece. Checking is
    worse than chasing. If both sides checked, or both chased, the game is drawn.
    """

    name = "perpetual"
    requires = ("check",)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        times = occurrences(position, self.options.count)
        if len(times) < self.options.count:
            return None
        cycle = position.history(since=times[-1])
        offences = sorted((*self._offence(cycle, side), side) for side in self.variant.sides)
        (least, _, winner), (most, chased, _) = offences[0], offences[-1]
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

    def _offence(self, cycle: list[Position], side: str) -> tuple[int, int]:
        """CHECK, CHASE or QUIET for a side's moves, and for a chase the chased piece's cell."""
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
            attacker_value, victim_value = (
                chase.values.get(piece.name) for piece in (attacker, victim)
            )
            if (
                attacker_value is not None
                and victim_value is not None
                and attacker_value < victim_value
            ):
                return True
            exchange = attacker.name == victim.name and cell in dict(self._captures(view, source))
            if not exchange and not any(self._captures(captured, cell)):
                return True
        return False

    def _captures(self, view: View, target: int) -> Iterator[tuple[int, Setup]]:
        """Each legal capture on `target`, as origin and new board. Existing checks are ignored."""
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
        text = (
            f"When a position occurs {self.options.count} times, a side that gave check with every "
            "move since the first time loses, unless both sides did."
        )
        if self.options.chase:
            text += (
                " If neither did, the same goes for a side that chased one piece, by making a new "
                "threat to capture it with every move."
            )
        return text
