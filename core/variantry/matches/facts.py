"""What can be read from a match. `Match` adds the actions."""

from typing import Any

from ..game.position import Position
from ..game.seen import Seen
from ..game.variant import Variant
from ..model.move import Move
from ..model.outcome import Outcome
from . import secrecy
from .actions.counting import MAX_RESUMES
from .clock import Clock, checked_time
from .policy import Policy
from .reporting import clock_faces
from .restoring import require_seat
from .saved import terms_as_data
from .stake import Settlement, Stake
from .state import MatchState


class MatchFacts:
    def __init__(
        self, clock: Clock | dict[str, Clock] | None, stake: Stake | None, policy: Policy
    ) -> None:
        self.clock, self.stake, self.policy = clock, stake, policy
        self._first: MatchState
        self._now: MatchState
        self._stored_settlement: Settlement | None
        self._disagreement: str | None

    @property
    def variant(self) -> Variant:
        """The variant that is being played."""
        return self._now.position.variant

    @property
    def position(self) -> Position:
        """The current position. Its history holds the moves that have not been taken back."""
        return self._now.position

    @property
    def turn(self) -> str:
        """The seat that is to move in `position`."""
        return self._now.turn

    @property
    def start(self) -> Position:
        """The first position, before any move by chance."""
        return self._first.on_board(self._now.board).position.history()[0]

    @property
    def seats(self) -> dict[str, str]:
        """The seat of each side of `position`, such as `{"white": "white_b", ...}`."""
        return {side: self._now.seat_of(side) for side in self.variant.sides}

    @property
    def ply(self) -> int:
        """The number of `moves`, not counting those by chance."""
        return self._now.ply

    @property
    def version(self) -> int:
        """The number of actions so far. A takeback is an action too, so this never goes down."""
        return self._now.version

    @property
    def moves(self) -> list[Move]:
        """The moves played, without those that were taken back. Moves by chance are among them.
        With more than two sides, so is each seat's leaving.
        """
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
        return {what: next(iter(seats), None) for what, seats in self.agreed.items()}

    @property
    def agreed(self) -> dict[str, list[str]]:
        """For each of the `offers`, the seat that made it and the seats that have accepted it."""
        return {"draw": [*self._now.draw_offer], "takeback": [*self._now.takeback_offer]}

    @property
    def present(self) -> list[str] | None:
        """The seats that are connected now, under the policy `presence`. With only
        `wait_for_seats`, those that have arrived, and otherwise None. No seat that is out is in it.
        """
        return self._now.present if self.policy.presence or self.policy.wait_for_seats else None

    @property
    def dead(self) -> list[str] | None:
        """The names of the cells that are marked dead. It is None before a count."""
        return None if self._now.count is None else list(self._now.count.dead)

    @property
    def accepted(self) -> list[str]:
        """The seats that have accepted the current marks."""
        return [] if self._now.count is None else list(self._now.count.accepted)

    @property
    def estimate(self) -> list[str] | None:
        """During a count, the cells that the referee takes to be dead. See `Policy` for when they
        decide the game. If you gave the first marks to `move`, it is None until then.
        """
        count = self._now.count
        return None if count is None or count.estimate is None else list(count.estimate)

    @property
    def resumes_left(self) -> dict[str, int]:
        """How many more times each seat may call `resume`."""
        used = {seat: self._now.tally.get((seat, "resume"), 0) for seat in self.variant.seats}
        used |= dict.fromkeys(self.position.out, MAX_RESUMES)
        return {seat: max(0, MAX_RESUMES - number) for seat, number in used.items()}

    @property
    def status(self) -> str:
        """It is "playing", "counting", "paused", "ended", or "awaiting_ruling" for a count that
        waits for `adjudicate`.
        """
        return self._now.status

    @property
    def disagreement(self) -> str | None:
        """If a finished match was loaded, and today's rules would not give it the same result, this
        says how they differ. `outcome` and `settlement` are still those that were saved.
        """
        return self._disagreement

    @property
    def deadline(self) -> float | None:
        """The time at which you must call `tick`, unless somebody acts before it. It is None if no
        time is running. If the seat could still get credit for lag, it includes that.
        """
        deadline = self._now.last_chance
        return None if deadline is None else deadline / 1000

    @property
    def late_seat(self) -> str | None:
        """The seat that must move before the `deadline`. It is None without one, or in a count."""
        return None if self.deadline is None or self._now.count else self._now.most_urgent.turn

    @property
    def settlement(self) -> Settlement | None:
        """What each side has won or lost. It is None until a match with a stake has ended."""
        if self.stake is None or self.outcome is None:
            return None
        return self._stored_settlement or self.stake._settle(self.variant.seats, self.outcome)

    def terms(self) -> dict[str, Any]:
        """The "clock", the "stake" and the "policy", as plain data."""
        return terms_as_data(self.clock, self.stake, self.policy)

    def clocks(self, now: float | None = None) -> dict[str, dict[str, Any]]:
        """For each seat, the `seconds` that its clock shows, the byo-yomi `periods` that it has
        left, and whether its clock is `running`. The seconds count down to whichever limit comes
        first. Other keys are there only when they apply; see [Clocks](matches.md#showing-a-clock).
        """
        time = self._now.time if now is None or self.outcome else self._time(now)
        return clock_faces(self._now, max(time, self._now.time))

    def seen_by(self, seat: str | None) -> Seen:
        """What a seat can see of the position, or with None what anybody can. Once the match has
        ended, that is everything.
        """
        with secrecy.failures_hidden(self._now):
            return secrecy.board_seen(self._now, self._viewer(seat))

    def moves_seen_by(self, seat: str | None) -> list[Move | None]:
        """`moves`, with None for each one that is hidden from the seat. A hidden move by chance is
        left out.
        """
        seat = self._viewer(seat)
        return (
            secrecy.moves_seen(self._now, seat) if secrecy.is_secret(self._now) else [*self.moves]
        )

    def actions_seen_by(self, seat: str | None, since: int = 0) -> list[dict[str, Any]]:
        """`actions`, with the moves in them as in `moves_seen_by`."""
        seat = self._viewer(seat)
        if not secrecy.is_secret(self._now):
            return self.actions(since)
        return [secrecy.action_seen(state, seat) for state in self._states(since)]

    def actions(self, since: int = 0) -> list[dict[str, Any]]:
        """The actions after the first `since`, as plain data. The `time` in each is in
        milliseconds. If moves by chance followed an action, its `by_chance` lists them.
        """
        return [
            {key: value[:] if isinstance(value, list) else value for key, value in action.items()}
            for action in (state.action or {} for state in self._states(since))
        ]

    def _states(self, since: int) -> list[MatchState]:
        found, state = [], self._now
        while state.previous is not None and state.version > since:
            found.append(state)
            state = state.previous
        return found[::-1]

    def _viewer(self, seat: str | None) -> str | None:
        if seat is not None:
            require_seat(self._now, seat)
        return seat

    def _time(self, now: float | None) -> int:
        is_timed = self.clock is not None or self.policy.abandon_after
        return 0 if now is None and not is_timed else checked_time("now", now)
