"""What the site that runs a match can do to it."""

from dataclasses import replace

from ...errors import Refused, quote, unknown
from ...model.outcome import Outcome
from ..clock import MAX_SECONDS, milliseconds
from ..state import Action, MatchState


def abort(state: MatchState, action: Action) -> MatchState:
    return state.aborted()


def adjudicate(state: MatchState, action: Action) -> MatchState:
    winner, sides = action["winner"], state.position.variant.seats
    if winner is not None and winner not in sides:
        raise Refused("no_such_seat", unknown("seat", str(winner), sides))
    return state.ended(Outcome(winner, "adjudication"))


def pause(state: MatchState, action: Action) -> MatchState:
    return replace(state, paused_at=state.time)


def unpause(state: MatchState, action: Action) -> MatchState:
    if state.paused_at is None:
        raise Refused("not_paused", "the match is not paused")
    length = state.time - state.paused_at
    return replace(state.restarted(lambda began: began + length), paused_at=None)


def add_time(state: MatchState, action: Action) -> MatchState:
    seconds = action["seconds"]
    if not state.clocks:
        raise Refused("bad_clock", "the match has no clock")
    if type(seconds) not in (int, float) or not 0.001 <= seconds <= MAX_SECONDS:
        reason = f"the seconds to add should be from 0.001 to {MAX_SECONDS:,}, not {quote(seconds)}"
        raise Refused("bad_clock", reason)
    return state.with_time_added(action["seat"], milliseconds(seconds))
