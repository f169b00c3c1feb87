"""A match at one moment, and what each action makes of it. Nothing here is ever changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import IllegalMove, Refused, VariantryError
from ..game.position import Position
from ..model.outcome import Outcome
from .clock import Clock, TimeLeft, milliseconds

MAX_MOVES = 5_000
MAX_OTHER_ACTIONS = 500  # for each seat, so that neither can use up the other's
Action = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class MatchState:
    position: Position
    clock: Clock | None
    time: int  # of the latest action
    running_since: int | None  # when the turn or the marking began; None while the clocks stand
    time_left: Mapping[str, TimeLeft]
    version: int = 0
    ply: int = 0
    action: Action | None = None
    previous: "MatchState | None" = None  # before that action
    before_move: "MatchState | None" = None  # before the latest move that stands
    outcome: Outcome | None = None
    dead: tuple[str, ...] | None = None  # the marks, while the players count
    accepted: tuple[str, ...] = ()
    resumed: bytes | None = None  # the board on which play was resumed, until it changes
    draw_offer: str | None = None
    takeback_offer: str | None = None
    action_counts: Mapping[str | None, int] = field(default_factory=dict)

    @property
    def deadline(self) -> int | None:
        if self.clock is None or self.running_since is None or self.outcome:
            return None
        if self.dead is not None:
            return self.running_since + milliseconds(self.clock.counting)
        return self.running_since + self.clock._total(self.time_left[self.position.turn])

    def after(self, action: Action) -> "MatchState":
        """Raises Refused. The action is completed with what a replay must not work out again."""
        kind, seat = action["type"], action.get("seat")
        time = action["time"] = max(action["time"], self.time)
        if self.outcome:
            raise Refused(
                "game_over", f"the game is over ({self.outcome.reason.replace('_', ' ')})"
            )
        if (self.deadline is not None and time >= self.deadline) != (kind == "timeout"):
            raise Refused("out_of_time", "time has run out" if seat else "time has not run out")
        counter = None if kind == "move" else seat
        action_counts = {**self.action_counts, counter: self.action_counts.get(counter, 0) + 1}
        if (
            counter
            and action_counts[counter] > MAX_OTHER_ACTIONS
            and kind not in ("resign", "accept_count")
        ):
            reason = f"a seat may take at most {MAX_OTHER_ACTIONS} actions besides its moves"
            raise Refused("too_many_actions", reason)
        changed: MatchState = getattr(
            replace(self, time=time, action_counts=action_counts), f"_{kind}"
        )(seat, action)
        return replace(changed, version=self.version + 1, action=action, previous=self)

    def _require_play(self) -> None:
        if self.dead is not None:
            raise Refused("counting", "play has stopped; agree on the dead pieces, or resume")

    def _require_counting(self) -> tuple[str, ...]:
        if self.dead is None:
            raise Refused("not_counting", "play has not stopped for a count")
        return self.dead

    def _require_offer(self, offer: str | None, seat: str, what: str) -> None:
        if offer in (None, seat):
            raise Refused("no_offer", f"the other side has not asked for a {what}")

    def _ended(self, outcome: Outcome) -> "MatchState":
        return replace(self, outcome=outcome, draw_offer=None, takeback_offer=None)

    def _move(self, seat: str, action: Action) -> "MatchState":
        self._require_play()
        position, dead = self.position, action.pop("dead", None)
        if not action.get("claim"):
            action.pop("claim", None)
        if seat != position.turn:
            raise Refused("not_your_turn", f"it is {position.turn}'s turn")
        try:
            after = position.after(action["move"])
        except IllegalMove as error:
            raise Refused(error.code, str(error)) from None
        action["move"] = str(after.last_move)
        running_since, time_left = self.running_since, self.time_left
        if self.clock and after.turn != seat:
            if running_since is not None:
                time_left = {
                    **time_left,
                    seat: self.clock._after(time_left[seat], self.time - running_since),
                }
            running_since = self.time
        moved = replace(
            self,
            position=after,
            ply=self.ply + 1,
            running_since=running_since,
            time_left=time_left,
            before_move=self,
            resumed=self.resumed if self.resumed == after.placement else None,
            draw_offer=seat if self.draw_offer == seat else None,
            takeback_offer=None,
        )
        outcome = after.outcome()
        if outcome is None and action.get("claim"):
            return moved._claim_draw(seat, action)
        if outcome is None:
            is_last = self.action_counts[None] >= MAX_MOVES
            return moved._ended(Outcome(None, "too_many_moves")) if is_last else moved
        if not outcome.provisional:
            return moved._ended(outcome)
        if moved.resumed is not None or self.action_counts[None] >= MAX_MOVES:
            return moved._ended(after.settle())
        action["dead"] = _whole_groups(after, after.estimate_dead() if dead is None else dead)
        return replace(moved, dead=tuple(action["dead"]), running_since=self.time)

    def _timeout(self, seat: None, action: Action) -> "MatchState":
        position, variant = self.position, self.position.variant
        if self.dead is not None and not self.accepted:
            return self._ended(position.settle(self.dead))
        if self.dead is not None:
            return self._ended(Outcome(self.accepted[0], "timeout"))
        other = variant.opponent(position.turn)
        return self._ended(Outcome(other if position.can_win(other) else None, "timeout"))

    def _resign(self, seat: str, action: Action) -> "MatchState":
        return self._ended(Outcome(self.position.variant.opponent(seat), "resignation"))

    def _offer_draw(self, seat: str, action: Action) -> "MatchState":
        if self.draw_offer not in (None, seat):
            return self._accept_draw(seat, action)
        return replace(self, draw_offer=seat)

    def _accept_draw(self, seat: str, action: Action) -> "MatchState":
        self._require_offer(self.draw_offer, seat, "draw")
        return self._ended(Outcome(None, "agreement"))

    def _decline_draw(self, seat: str, action: Action) -> "MatchState":
        self._require_offer(self.draw_offer, seat, "draw")
        return replace(self, draw_offer=None)

    def _claim_draw(self, seat: str, action: Action) -> "MatchState":
        if not (claims := self.position.claims()):
            raise Refused("no_claim", "there is no draw to claim")
        return self._ended(claims[0])

    def _before_last_turn(self, seat: str) -> "MatchState":
        found = self.before_move
        while found and found.position.turn != seat:
            found = found.before_move
        if found is None:
            raise Refused("no_takeback", "you have no move to take back")
        while found.before_move and found.before_move.position.turn == seat:
            found = found.before_move
        return found

    def _offer_takeback(self, seat: str, action: Action) -> "MatchState":
        self._require_play()
        self._before_last_turn(seat)
        return replace(self, takeback_offer=seat)

    def _accept_takeback(self, seat: str, action: Action) -> "MatchState":
        self._require_offer(self.takeback_offer, seat, "takeback")
        old = self._before_last_turn(self.position.variant.opponent(seat))
        running_since = None if old.running_since is None else self.time
        return replace(
            old,
            time=self.time,
            running_since=running_since,
            action_counts=self.action_counts,
            draw_offer=None,
            takeback_offer=None,
        )

    def _decline_takeback(self, seat: str, action: Action) -> "MatchState":
        self._require_offer(self.takeback_offer, seat, "takeback")
        return replace(self, takeback_offer=None)

    def _mark_dead(self, seat: str, action: Action) -> "MatchState":
        old = self._require_counting()
        action["dead"] = _whole_groups(self.position, action["dead"])
        if tuple(action["dead"]) == old:
            return self
        return replace(self, dead=tuple(action["dead"]), accepted=(), running_since=self.time)

    def _accept_count(self, seat: str, action: Action) -> "MatchState":
        dead = self._require_counting()
        action["dead"] = _whole_groups(self.position, action["dead"])
        if tuple(action["dead"]) != dead:
            raise Refused("stale", "the marks have changed; look at the new ones and accept those")
        if seat in self.accepted:
            raise Refused("stale", "you have already accepted these marks")
        accepted = replace(self, accepted=(*self.accepted, seat))
        return accepted._ended(self.position.settle(dead)) if self.accepted else accepted

    def _resume(self, seat: str, action: Action) -> "MatchState":
        self._require_counting()
        position = self.position.resume()
        return replace(
            self,
            position=position,
            resumed=position.placement,
            dead=None,
            accepted=(),
            running_since=self.time,
        )


def _whole_groups(position: Position, cells: Iterable[str]) -> list[str]:
    """The cells with the rest of their groups, as the rules settle them."""
    cells = list(cells.split() if isinstance(cells, str) else cells)
    try:
        return sorted(position.settle(cells).details.get("dead", cells))
    except VariantryError as error:
        raise Refused("bad_marks", str(error)) from None
