"""A refereed game, with a seat for each side."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import chain
from random import Random
from typing import Any

from ..errors import Refused, VariantryError, quote
from ..game.position import Position
from ..game.variant import Variant
from ..loading.sources import restore
from ..model.move import Move
from ..model.outcome import Outcome
from ..records.record import Record
from . import secrecy
from .actions import older_formats
from .actions.apply import apply
from .actions.playing import was_played
from .actions.presence import MAX_DISCONNECTIONS
from .chance import Source, drawing_from, repeating
from .clock import Clock, checked_time, clocks_by_seat
from .facts import MatchFacts
from .policy import Policy
from .refusals import refusal
from .reporting import as_record
from .restoring import first_state, is_dead, replayed, require_seat, restored, starts_of
from .saved import FORMAT, as_json, checked_match, result_as_data
from .stake import Stake
from .state import Action, MatchState


class Match(MatchFacts):
    """One game with a referee. It begins at a variant's start, or at a position. A `seat` is the
    name of a side, or in a game on two boards one of `Variant.seats`. You may then give a list with
    a position for each board.

    `clock` is one `Clock` for all seats, or a dict with a `Clock` for each seat. The match keeps
    it, the `stake` and the `policy` as attributes.

    Every action takes `now`, the time in seconds, which only a match with a clock or with
    `abandon_after` needs. Any scale will do, such as `time.time()`, if you always use the same one.
    An action that is not allowed raises Refused and changes nothing.

    The site's own actions take a `reason`, which is a text that everybody may read. It is kept in
    the action, and if that ends the match, also as "ruling" in the outcome's `details`.

    The match makes each move by chance as soon as it is due, from the system's secure source. For
    tests and training you may give your own `random`, which also chooses a random start.

    A match knows all the secrets of its game. To a player, show only what comes from the methods
    whose names end in `seen_by`.

    Do not use one match from several threads at once. `copy.copy(match)` is quick, and gives a
    match that is independent of the first.
    """

    def __init__(
        self,
        start: Variant | Position | Sequence[Position],
        *,
        clock: Clock | Mapping[str, Clock] | None = None,
        stake: Stake | None = None,
        now: float | None = None,
        policy: Policy | None = None,
        random: Random | None = None,
    ) -> None:
        self._source = drawing_from(random)
        starts = starts_of(start, random)
        clock = dict(clock) if isinstance(clock, Mapping) else clock
        given = clock.values() if isinstance(clock, dict) else [clock]
        for term, kind in (*((each, Clock) for each in given), (stake, Stake), (policy, Policy)):
            if not isinstance(term, kind | None):
                raise TypeError(f"expected a variantry.{kind.__name__} or None, not {quote(term)}")
        for outcome in filter(None, (position.outcome() for position in starts)):
            raise Refused("game_over", f"the game is over at the start ({outcome.reason})")
        super().__init__(clock, stake, policy or Policy())
        self._begin(starts, now, self._source)

    def _begin(self, starts: list[Position], now: float | None, source: Source) -> None:
        clocks, time = clocks_by_seat(self.clock, starts[0].variant.seats), self._time(now)
        self._first = self._now = first_state(
            starts, clocks, self.policy, bool(self.stake), time, source
        )
        self._stored_settlement = self._disagreement = None

    @property
    def boards(self) -> "list[Match]":
        """A copy of the match for each of its boards. In each, `position`, `start`, `seats`,
        `turn`, `moves` and `ply` are about that board. In a new or loaded match, they are about the
        first.
        """
        return [self._at(state) for state in self._now.boards]

    def board_of(self, seat: str) -> "Match":
        """The one of `boards` on which the seat plays."""
        require_seat(self._now, seat)
        return self._at(self._now.at_seat(seat))

    def arrive(self, seat: str, *, now: float | None = None) -> None:
        """Say that the seat's player has come. It does nothing unless the match waits for it."""
        if self._viewer(seat) in self._now.absent and not self.outcome:
            self._act("arrive", now, seat=seat)

    def connect(self, seat: str, *, now: float | None = None) -> None:
        """Say that the seat's player is connected, which is also an arrival. It does nothing more
        without the policy `presence`, or if the match knows already.
        """
        self.arrive(seat, now=now)
        is_new = seat in self._now.seats_left and seat not in self._now.present
        if self.policy.presence and is_new and not self.outcome:
            self._act("connect", now, seat=seat)

    def disconnect(self, seat: str, *, now: float | None = None) -> None:
        """Say that a seat's player has lost the last connection. It is harmless to repeat."""
        is_new = self._viewer(seat) in self._now.present and not self.outcome
        has_room = self._now.tally.get((seat, "disconnect"), 0) < MAX_DISCONNECTIONS
        if self.policy.presence and is_new and has_room:
            self._act("disconnect", now, seat=seat)

    def move(
        self,
        seat: str,
        move: Move | str,
        *,
        ply: int | None = None,
        claim: bool = False,
        dead: Iterable[str] | None = None,
        now: float | None = None,
        notation: str | None = None,
        lag: float = 0,
        thought: float | None = None,
    ) -> None:
        """Play a move. If you name a `notation`, its text is read only in that one.

        If you give `ply`, the move is played only if that is still the `ply` of the seat's board.
        Sending the same move with the same `ply` again does nothing, so it is safe to retry.

        With `claim`, the move is played only if a draw can be claimed after it, and that draw is
        then claimed.

        `lag` is a number of seconds for which the seat's clock is not charged, such as the time
        that the move spent in your own queue.

        `thought` is how long the turn has taken by the player's own watch, which may lie. The rest
        of the turn is taken to be lag. The seat is forgiven at most 1 second of it, and in the
        whole game at most the policy's `lag_credit`.

        If the move stops play for a count, the cells in `dead` are marked at first. By default the
        marks are the referee's `estimate`.
        """
        if not isinstance(ply, int | None):
            raise TypeError(f"ply is a whole number, not {quote(ply)}")
        notation = notation if isinstance(move, str) else None
        require_seat(self._now, seat)
        state = self._now.at_seat(seat)
        if ply is None or ply == state.ply:
            extras = {"claim": bool(claim), "lag": checked_time("lag", lag)}
            extras = {key: value for key, value in extras.items() if value}
            if thought is not None and self.policy.lag_credit:
                unexplained = state.spent_by(seat, self._time(now)) - extras.get("lag", 0)
                unexplained -= checked_time("thought", thought)
                extras["credit"] = max(0, min(unexplained, state.credit_for(seat)))
            self._act(
                "move", now, seat=seat, move=str(move), dead=dead, notation=notation, **extras
            )
        elif not was_played(state, seat, str(move), ply, notation):
            raise refusal("stale_ply", ply=state.ply, given=ply)

    def resign(self, seat: str, *, now: float | None = None) -> None:
        """Give up, on any side's turn. With more than two sides, the others may play on."""
        self._act("resign", now, seat=seat)

    def offer_draw(self, seat: str, *, now: float | None = None) -> None:
        """Offer a draw. The offer stays open until a seat declines it, or moves without having
        accepted it. To offer one while another seat's offer is open accepts that.
        """
        self._act("offer_draw", now, seat=seat)

    def accept_draw(self, seat: str, *, now: float | None = None) -> None:
        """Accept an offer of a draw. It is agreed when every seat that is not out has."""
        self._act("accept_draw", now, seat=seat)

    def decline_draw(self, seat: str, *, now: float | None = None) -> None:
        """Decline another seat's offer of a draw."""
        self._act("decline_draw", now, seat=seat)

    def claim_draw(self, seat: str, *, now: float | None = None) -> None:
        """Claim a draw that the rules allow now. `Position.claims` lists them."""
        self._act("claim_draw", now, seat=seat)

    def claim_win(self, seat: str, *, now: float | None = None) -> None:
        """Claim a win that the rules allow now. `Position.claims` lists them."""
        self._act("claim_win", now, seat=seat)

    def offer_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Ask to take back your last turn. Any move cancels the request. It is refused in a game
        with secrets, and if a move by chance has followed or a side has gone out.
        """
        self._act("offer_takeback", now, seat=seat)

    def accept_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Agree to the takeback. When every seat that is not out has, the board and the clocks go
        back to the start of the last turn of the seat that asked.
        """
        self._act("accept_takeback", now, seat=seat)

    def decline_takeback(self, seat: str, *, now: float | None = None) -> None:
        """Decline another seat's request for a takeback."""
        self._act("decline_takeback", now, seat=seat)

    def mark_dead(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """During a count, say which pieces are dead. One cell stands for its whole group, and the
        new marks replace the old ones. If they differ, each seat must accept again.
        """
        self._act("mark_dead", now, seat=seat, dead=dead)

    def accept_count(self, seat: str, dead: Iterable[str], *, now: float | None = None) -> None:
        """Accept the marks. `dead` must be the current marks, so that you cannot accept a change
        that you have not seen. When all seats that are left accept, the game is scored.
        """
        self._act("accept_count", now, seat=seat, dead=dead)

    def resume(self, seat: str, *, now: float | None = None) -> None:
        """Leave the count and play on. When play stops again, a new count begins. A seat may do
        this three times in a game.
        """
        self._act("resume", now, seat=seat)

    def abort(self, *, reason: str | None = None, now: float | None = None) -> None:
        """End the match without a result. The reason is "aborted", and nobody gains or loses."""
        self._rule("abort", now, reason)

    def adjudicate(
        self, winner: str | None, *, reason: str | None = None, now: float | None = None
    ) -> None:
        """End the match by your own ruling. `winner` is a seat, which wins with its team, or None
        for a draw among the seats that are not out.
        """
        self._rule("adjudicate", now, reason, winner=winner)

    def put_out(self, seat: str, *, reason: str | None = None, now: float | None = None) -> None:
        """Make one seat forfeit the game. With more than two sides, the others may play on."""
        self._rule("put_out", now, reason, seat=seat)

    def pause(self, *, reason: str | None = None, now: float | None = None) -> None:
        """Stop the clocks. Until `unpause`, the seats can only resign or agree to a draw."""
        self._rule("pause", now, reason)

    def unpause(self, *, now: float | None = None) -> None:
        """Go on with the time that was left at `pause`."""
        self._act("unpause", now)

    def add_time(
        self, seat: str, seconds: float, *, reason: str | None = None, now: float | None = None
    ) -> None:
        """Add to a seat's main time, or with negative `seconds` take a part of it away. Its next
        turn may also take that much more than `per_move`. A takeback does not undo this.
        """
        self._rule("add_time", now, reason, seat=seat, seconds=seconds)

    def tick(self, now: float) -> None:
        """If `now` is at or after the deadline, do what is due then, such as ending the game."""
        while (deadline := self._now.last_chance) is not None and self._time(now) >= deadline:
            self._apply({"type": "timeout", "time": deadline})

    def replay(self, action: Mapping[str, Any]) -> None:
        """Apply an action that `actions` gave, to bring another copy of the match up to date."""
        self._now = replayed(self._now, action).on_board(self._now.board)

    def history(self, since: int = 0, limit: int | None = None) -> "list[Match]":
        """A copy of the match as it was after each action, except the first `since`. There are at
        most `limit` of them.
        """
        return [self._at(state.on_board(self._now.board)) for state in self._states(since)[:limit]]

    def record(self, tags: Mapping[str, str] | None = None) -> Record:
        """The game so far as a record, with its clock times and its outcome. `variantry.write` can
        write it.
        """
        return as_record(self._now, tags)

    def save(self) -> str:
        """The match as JSON text. It holds the whole definition, so loading it needs no variant
        file. It does need the plugins of its rules.
        """
        histories = [board.position.history() for board in self._first.boards]
        data = {
            "format": FORMAT,
            "variant": self.variant.name,
            "definition": self.variant.definition(),
            "start": " | ".join(each[0].fen() for each in histories),
            "by_chance": [str(position.last_move) for each in histories for position in each[1:]],
            "time": self._first.time,
            **self.terms(),
            "actions": self.actions(),
        }
        return as_json(data | result_as_data(self.outcome, self.settlement))

    @classmethod
    def load(cls, text: str | bytes, *, random: Random | None = None) -> "Match":
        """The match from the text of `save`. Every action is checked again. A finished match keeps
        its result even if that check fails; see `disagreement`. `random` is only for the moves by
        chance that are still to come. Raises Refused.
        """
        saved, match = checked_match(text), cls.__new__(cls)
        match._source = drawing_from(random)
        stored = Outcome(**saved.outcome.model_dump()) if saved.outcome else None
        try:
            variant = restore(saved.variant, saved.definition)
            fens = saved.start.split(" | ", 1) if variant.is_linked else [saved.start]
            start, *_ = starts = starts_of([variant.position(fen) for fen in fens])
            vars(match).update(saved.terms())
            match._begin(starts, saved.time / 1000, repeating(saved.by_chance))
            if stored is None and (outcome := start.outcome()) and not is_dead(start):
                raise VariantryError(f"the game is over at the start ({outcome.reason})")
            for seat in chain((stored.winner,), stored.winners, *stored.ranking) if stored else ():
                match._viewer(seat)
        except VariantryError as error:
            raise Refused("bad_match", str(error)) from None
        match._now, match._disagreement = restored(match._now, saved.actions, stored)
        if saved.format == 1 and (former := older_formats.format_1_result(match._now)):
            match._now, match._disagreement = restored(match._first, saved.actions, former)
        match._now = match._now.on_board(0)
        match._stored_settlement = saved.settlement.restored() if saved.settlement else None
        return match

    def _act(self, kind: str, now: float | None, **details: Any) -> None:
        if "seat" in details:
            require_seat(self._now, details["seat"])
        self._apply({"type": kind, **details, "time": self._time(now)})

    def _rule(self, kind: str, now: float | None, reason: str | None, **details: Any) -> None:
        if not isinstance(reason, str | None):
            raise TypeError(f"a reason is a text, not {quote(reason)}")
        self._act(kind, now, **details, **({"reason": reason} if reason else {}))

    def _apply(self, action: Action) -> None:
        with secrecy.failures_hidden(self._now):
            self._now = apply(self._now, action, self._source).on_board(self._now.board)

    def _at(self, state: MatchState) -> "Match":
        match = copy(self)
        match._now = state
        return match

    def __copy__(self) -> "Match":
        match = object.__new__(type(self))
        vars(match).update(vars(self))
        return match

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).load, (self.save(),)

    def __repr__(self) -> str:
        return f"<Match {self.variant.name}, ply {self.ply}>"
