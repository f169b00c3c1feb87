"""A refereed game between two seats."""

import json
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from dataclasses import asdict
from typing import Any

from ..errors import Refused, VariantryError, quote, unknown
from ..game.judging import Outcome
from ..game.position import Position
from ..game.variant import Variant
from ..loading.sources import restore
from ..model.move import Move
from ..records.record import Record
from .clock import Clock, milliseconds
from .saved import FORMAT, checked_action, checked_match
from .stake import Settlement, Stake
from .state import Action, Sitting


class Match:
    """A game from a variant's start or from a position. A seat is the name of a side.

    Every action takes `now`: seconds on any one scale, which a match with a clock needs. One that
    raises Refused has changed nothing. A match is not for several threads at once, but
    `copy.copy(match)` is independent and costs nothing.
    """

    def __init__(
        self,
        start: Variant | Position,
        *,
        clock: Clock | None = None,
        stake: Stake | None = None,
        now: float | None = None,
    ) -> None:
        if not isinstance(start, Variant | Position):
            raise TypeError(f"a match begins from a Variant or a Position, not {quote(start)}")
        for term, kind in ((clock, Clock), (stake, Stake)):
            if not isinstance(term, kind | None):
                raise TypeError(f"expected a variantry.{kind.__name__} or None, not {quote(term)}")
        # A saved match has no earlier history, so this one must not rule by any.
        variant = start if isinstance(start, Variant) else start.variant
        position = variant.start() if isinstance(start, Variant) else variant.position(start.fen())
        if outcome := position.outcome():
            raise Refused("game_over", f"the game is over at the start ({outcome.reason})")
        self.clock, self.stake = clock, stake
        time = self._time(now)
        reserves = dict.fromkeys(variant.sides, clock._full()) if clock else {}
        since = None if clock is None or clock.wait else time
        self._first = self._now = Sitting(position, clock, time, since, reserves)

    @property
    def variant(self) -> Variant:
        """The variant that it is played under."""
        return self._now.position.variant

    @property
    def position(self) -> Position:
        """The position now, whose history is the moves that stand."""
        return self._now.position

    @property
    def ply(self) -> int:
        """The number of moves that stand."""
        return self._now.ply

    @property
    def version(self) -> int:
        """The number of actions so far, which a takeback does not lower."""
        return self._now.version

    @property
    def moves(self) -> list[Move]:
        """The moves that stand."""
        position, moves = self.position, []
        while position.previous is not None and position.last_move is not None:
            moves.append(position.last_move)
            position = position.previous
        return moves[::-1]

    @property
    def outcome(self) -> Outcome | None:
        """How it has ended. A flag falls only in `tick`."""
        return self._now.outcome

    @property
    def offers(self) -> dict[str, str | None]:
        """Who is asking for a "draw" and for a "takeback"."""
        return {"draw": self._now.draw_offer, "takeback": self._now.takeback_offer}

    @property
    def dead(self) -> list[str] | None:
        """The cells that are marked dead, once play has stopped for a count."""
        return None if self._now.dead is None else list(self._now.dead)

    @property
    def accepted(self) -> list[str]:
        """The seats that have accepted those marks."""
        return list(self._now.accepted)

    @property
    def deadline(self) -> float | None:
        """When to call `tick`, unless somebody acts first."""
        return None if self._now.deadline is None else self._now.deadline / 1000

    @property
    def settlement(self) -> Settlement | None:
        """Who is owed what, once a match with a stake has ended."""
        if self.stake is None or self.outcome is None:
            return None
        return self.stake._settle(self.variant.sides, self.outcome.winner)

    def clocks(self, now: float | None = None) -> dict[str, dict[str, Any]]:
        """By seat: the `seconds` on its face, the `periods` left, and whether it is `running`."""
        sitting, faces = self._now, {}
        time = sitting.time if now is None or self.outcome else max(self._time(now), sitting.time)
        for seat, reserve in sitting.reserves.items():
            assert self.clock is not None
            since = sitting.since if seat == self.position.turn and sitting.dead is None else None
            left, face = self.clock._during(reserve, 0 if since is None else time - since)
            periods = 0 if self.clock.per_move else left.periods
            running = since is not None and self.outcome is None
            faces[seat] = {"seconds": face / 1000, "periods": periods, "running": running}
        return faces

    def move(
        self,
        seat: str,
        move: Move | str,
        *,
        ply: int | None = None,
        claim: bool = False,
        dead: Iterable[str] | None = None,
        now: float | None = None,
    ) -> None:
        """Play a move. With `ply` it must be that one, and repeating it does nothing.

        With `claim` it is played only if it allows a draw, which is then claimed. If it stops play
        for a count, the first marks are `dead`, by default those of `Position.estimate_dead`.
        """
        if not isinstance(ply, int | None):
            raise TypeError(f"ply is a whole number, not {quote(ply)}")
        if ply is None or ply == self.ply:
            self._act("move", seat, now, move=str(move), claim=claim, dead=dead)
        elif not self._was_played(seat, move, ply):
            raise Refused("stale", f"the next move is ply {self.ply}, not {ply}")

    def resign(self, seat: str, *, now: float | None = None) -> None:
        """Lose the game, on either side's turn."""
        self._act("resign", seat, now)

    def offer_draw(self, seat: str, *, now: float | None = None) -> None:
        """It stands until the other side answers or moves. Two offers are an agreement."""
        self._act("offer_draw", seat, now)

    def accept_draw(self, seat: str, *, now: float | None = None) -> None:
        """Agree to the other side's offer."""
        self._act("accept_draw", seat, now)

    def decline_draw(self, seat: str, *, now: float | None = None) -> None:
        """Turn down the other side's offer."""
        self._act("decline_draw", seat, now)

    def claim_draw(self, seat: str, *, now: float | None = None) -> None:
        """End the game by one of `position.claims()`."""
        self._act("claim_draw", seat, now)

    def offer_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Ask to play one's last turn again. Any move cancels this."""
        self._act("offer_takeback", seat, now)

    def accept_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Put the board and the clocks back to the start of the other side's last turn."""
        self._act("accept_takeback", seat, now)

    def decline_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Turn down the other side's request."""
        self._act("decline_takeback", seat, now)

    def mark_dead(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """Replace the marks by the groups on these cells. A change cancels any acceptance."""
        self._act("mark_dead", seat, now, dead=dead)

    def accept_count(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """Accept the marks, if they are still these. When both have, the game is counted."""
        self._act("accept_count", seat, now, dead=dead)

    def resume(self, seat: str, *, now: float | None = None) -> None:
        """Drop the marks and play on. If play stops again at once, all count as alive."""
        self._act("resume", seat, now)

    def tick(self, now: float) -> None:
        """End the game if the deadline has come."""
        deadline = self._now.deadline
        if deadline is not None and self._time(now) >= deadline:
            self._now = self._now.after({"type": "timeout", "time": deadline})

    def actions(self, since: int = 0) -> list[dict[str, Any]]:
        """As plain data, the actions after the first `since`. Their `time` is in milliseconds."""
        return [deepcopy(sitting.action or {}) for sitting in self._sittings(since)]

    def replay(self, action: Mapping[str, Any]) -> None:
        """Apply one of those, to bring another copy of the match up to date."""
        checked = checked_action(action)
        self._require_seat(checked.get("seat", self.variant.sides[0]))
        self._now = self._now.after(checked)

    def history(self, since: int = 0) -> "list[Match]":
        """The match as it was after each action but the first `since`."""
        matches = []
        for sitting in self._sittings(since):
            matches.append(copy(self))
            matches[-1]._now = sitting
        return matches

    def record(self, tags: Mapping[str, str] | None = None) -> Record:
        """The game so far, with its clock times and outcome, for `variantry.write`."""
        record = Record(self.position, tags)
        record.outcome, sitting = self.outcome, self._now
        for node in reversed(record.main_line[1:]):
            if self.clock and node.side and sitting.undone:
                node.clock = self.clock._during(sitting.reserves[node.side], 0)[1] / 1000
                sitting = sitting.undone
        return record

    def save(self) -> str:
        """JSON that holds the whole definition, so it needs only the rules' plugins to open."""
        stake = self.stake and {name: f"{value:f}" for name, value in asdict(self.stake).items()}
        data = {
            "format": FORMAT,
            "variant": self.variant.name,
            "definition": self.variant.definition(),
            "start": self._first.position.fen(),
            "time": self._first.time,
            "clock": self.clock and asdict(self.clock),
            "stake": stake,
            "actions": self.actions(),
        }
        return json.dumps(data)

    @classmethod
    def load(cls, text: str | bytes) -> "Match":
        """The match that `save` wrote, with every action checked again. Raises Refused."""
        saved, place = checked_match(text), ""
        try:
            match = cls(
                restore(saved.variant, saved.definition).position(saved.start),
                clock=Clock(**saved.clock.model_dump()) if saved.clock else None,
                stake=Stake(saved.stake.amount, saved.stake.fee) if saved.stake else None,
                now=saved.time / 1000,
            )
            for index, action in enumerate(saved.actions):
                place = f"actions[{index}]: "
                match.replay(action)
        except VariantryError as error:
            raise Refused("bad_match", f"{place}{error}") from None
        return match

    def _sittings(self, since: int) -> list[Sitting]:
        found, sitting = [], self._now
        while sitting.previous is not None and sitting.version > since:
            found.append(sitting)
            sitting = sitting.previous
        return found[::-1]

    def _was_played(self, seat: str, move: Move | str, ply: int) -> bool:
        after = self._now
        while after.undone is not None and after.ply > ply + 1:
            after = after.undone
        if after.undone is None or after.ply != ply + 1 or after.undone.position.turn != seat:
            return False
        try:
            return after.undone.position.move(str(move)) == after.position.last_move
        except VariantryError:
            return False

    def _require_seat(self, seat: str) -> None:
        if seat not in self.variant.sides:
            raise Refused("no_such_seat", unknown("seat", str(seat), self.variant.sides))

    def _act(self, kind: str, seat: str, now: float | None, **details: Any) -> None:
        self._require_seat(seat)
        action: Action = {"type": kind, "seat": seat, "time": self._time(now), **details}
        self._now = self._now.after(action)

    def _time(self, now: float | None) -> int:
        if now is None and self.clock is None:
            return 0
        if not isinstance(now, int | float) or not 0 <= now < 1e12:
            raise Refused("bad_time", f"now should be the time in seconds, not {quote(now)}")
        return milliseconds(now)

    def __repr__(self) -> str:
        return f"<Match {self.variant.name}, ply {self.ply}>"
