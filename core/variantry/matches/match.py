"""A refereed game between two seats."""

import json
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from dataclasses import asdict
from typing import Any

from ..errors import Refused, VariantryError, quote, unknown
from ..game.position import Position
from ..game.variant import Variant
from ..loading.sources import restore
from ..model.move import Move
from ..model.outcome import Outcome
from ..records.record import Record
from .clock import Clock, milliseconds
from .saved import FORMAT, checked_action, checked_match
from .stake import Settlement, Stake
from .state import Action, MatchState


class Match:
    """One game with a referee. It begins at a variant's start, or at a position. A `seat` is the
    name of a side.

    Every action takes `now`, the time in seconds, which only a match with a clock needs. Any scale
    will do, such as `time.time()`, if you always use the same one. An action that is not allowed
    raises Refused and changes nothing.

    Do not use one match from several threads at once. `copy.copy(match)` is quick, and gives a
    match that is independent of the first.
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
        time_left = dict.fromkeys(variant.sides, clock._full()) if clock else {}
        running_since = None if clock is None or clock.wait else time
        self._first = self._now = MatchState(position, clock, time, running_since, time_left)

    @property
    def variant(self) -> Variant:
        """The variant that is being played."""
        return self._now.position.variant

    @property
    def position(self) -> Position:
        """The current position. Its history holds the moves that have not been taken back."""
        return self._now.position

    @property
    def ply(self) -> int:
        """The number of moves played, without those that were taken back."""
        return self._now.ply

    @property
    def version(self) -> int:
        """The number of actions so far. A takeback is an action too, so this never goes down."""
        return self._now.version

    @property
    def moves(self) -> list[Move]:
        """The moves played, without those that were taken back."""
        return [position.last_move for position in self.position.history() if position.last_move]

    @property
    def outcome(self) -> Outcome | None:
        """How the match has ended, or None. A loss on time shows only after you call `tick`."""
        return self._now.outcome

    @property
    def offers(self) -> dict[str, str | None]:
        """The seat that has offered a "draw" and the seat that has asked for a "takeback", each
        None if there is none.
        """
        return {"draw": self._now.draw_offer, "takeback": self._now.takeback_offer}

    @property
    def dead(self) -> list[str] | None:
        """The names of the cells that are marked dead. It is None before a count."""
        return None if self._now.dead is None else list(self._now.dead)

    @property
    def accepted(self) -> list[str]:
        """The seats that have accepted the current marks."""
        return list(self._now.accepted)

    @property
    def deadline(self) -> float | None:
        """The time at which you must call `tick`, unless somebody acts before it. It is None if no
        clock is running.
        """
        return None if self._now.deadline is None else self._now.deadline / 1000

    @property
    def settlement(self) -> Settlement | None:
        """What each side has won or lost. It is None until a match with a stake has ended."""
        if self.stake is None or self.outcome is None:
            return None
        return self.stake._settle(self.variant.sides, self.outcome.winner)

    def clocks(self, now: float | None = None) -> dict[str, dict[str, Any]]:
        """For each seat, the `seconds` that its clock shows, the byo-yomi `periods` that it has
        left, and whether its clock is `running`.
        """
        state, clocks = self._now, {}
        time = state.time if now is None or self.outcome else max(self._time(now), state.time)
        for seat, left in state.time_left.items():
            assert self.clock is not None
            since = (
                state.running_since if seat == self.position.turn and state.dead is None else None
            )
            left, shown = self.clock._during(left, 0 if since is None else time - since)
            periods = 0 if self.clock.per_move else left.periods
            running = since is not None and self.outcome is None
            clocks[seat] = {"seconds": shown / 1000, "periods": periods, "running": running}
        return clocks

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
        """Play a move.

        If you give `ply`, the move is played only if exactly that many moves came before it.
        Sending the same move with the same `ply` again does nothing, so it is safe to retry.

        With `claim`, the move is played only if a draw can be claimed after it, and that draw is
        then claimed.

        If the move stops play for a count, the cells in `dead` are marked at first. By default they
        come from `Position.estimate_dead`.
        """
        if not isinstance(ply, int | None):
            raise TypeError(f"ply is a whole number, not {quote(ply)}")
        if ply is None or ply == self.ply:
            self._act("move", seat, now, move=str(move), claim=claim, dead=dead)
        elif not self._was_played(seat, move, ply):
            raise Refused("stale", f"the next move is ply {self.ply}, not {ply}")

    def resign(self, seat: str, *, now: float | None = None) -> None:
        """Give up the game. A seat may do this on either side's turn."""
        self._act("resign", seat, now)

    def offer_draw(self, seat: str, *, now: float | None = None) -> None:
        """Offer a draw. The offer stays open until the other seat answers or moves. If both seats
        offer one, the game is drawn.
        """
        self._act("offer_draw", seat, now)

    def accept_draw(self, seat: str, *, now: float | None = None) -> None:
        """Accept the other seat's offer of a draw."""
        self._act("accept_draw", seat, now)

    def decline_draw(self, seat: str, *, now: float | None = None) -> None:
        """Decline the other seat's offer of a draw."""
        self._act("decline_draw", seat, now)

    def claim_draw(self, seat: str, *, now: float | None = None) -> None:
        """Claim a draw that the rules allow now. `Position.claims` lists them."""
        self._act("claim_draw", seat, now)

    def offer_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Ask to take back your last turn. Any move cancels the request."""
        self._act("offer_takeback", seat, now)

    def accept_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Agree to the takeback. The board and the clocks go back to the start of the other seat's
        last turn.
        """
        self._act("accept_takeback", seat, now)

    def decline_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Decline the other seat's request for a takeback."""
        self._act("decline_takeback", seat, now)

    def mark_dead(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """During a count, say which pieces are dead. One cell stands for its whole group, and the
        new marks replace the old ones. If they differ, each seat must accept again.
        """
        self._act("mark_dead", seat, now, dead=dead)

    def accept_count(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """Accept the marks. `dead` must be the current marks, so that you cannot accept a change
        that you have not seen. When both seats have accepted, the game is scored.
        """
        self._act("accept_count", seat, now, dead=dead)

    def resume(self, seat: str, *, now: float | None = None) -> None:
        """Leave the count and play on. If play stops again before the board has changed, every
        piece counts as alive.
        """
        self._act("resume", seat, now)

    def tick(self, now: float) -> None:
        """End the game if `now` is at or after the deadline."""
        deadline = self._now.deadline
        if deadline is not None and self._time(now) >= deadline:
            self._now = self._now.after({"type": "timeout", "time": deadline})

    def actions(self, since: int = 0) -> list[dict[str, Any]]:
        """The actions after the first `since`, as plain data. The `time` in each is in
        milliseconds.
        """
        return [deepcopy(state.action or {}) for state in self._states(since)]

    def replay(self, action: Mapping[str, Any]) -> None:
        """Apply an action that `actions` gave, to bring another copy of the match up to date."""
        checked = checked_action(action)
        self._require_seat(checked.get("seat", self.variant.sides[0]))
        self._now = self._now.after(checked)

    def history(self, since: int = 0) -> "list[Match]":
        """A copy of the match as it was after each action, except the first `since`."""
        matches = []
        for state in self._states(since):
            matches.append(copy(self))
            matches[-1]._now = state
        return matches

    def record(self, tags: Mapping[str, str] | None = None) -> Record:
        """The game so far as a record, with its clock times and its outcome. `variantry.write` can
        write it.
        """
        record = Record(self.position, tags)
        record.outcome, state = self.outcome, self._now
        for node in reversed(record.main_line[1:]):
            if self.clock and node.side and state.before_move:
                node.clock = self.clock._during(state.time_left[node.side], 0)[1] / 1000
                state = state.before_move
        return record

    def save(self) -> str:
        """The match as JSON text. It holds the whole definition, so loading it needs no variant
        file. It does need the plugins of its rules.
        """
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
        """The match from the text of `save`. Every action is checked again. Raises Refused."""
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

    def _states(self, since: int) -> list[MatchState]:
        found, state = [], self._now
        while state.previous is not None and state.version > since:
            found.append(state)
            state = state.previous
        return found[::-1]

    def _was_played(self, seat: str, move: Move | str, ply: int) -> bool:
        after = self._now
        while after.before_move is not None and after.ply > ply + 1:
            after = after.before_move
        if (
            after.before_move is None
            or after.ply != ply + 1
            or after.before_move.position.turn != seat
        ):
            return False
        try:
            return after.before_move.position.move(str(move)) == after.position.last_move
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
