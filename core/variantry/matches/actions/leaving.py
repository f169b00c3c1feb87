"""Resigning and running out of time. With more than two sides, the others may play on."""

from dataclasses import replace

from ...model.outcome import Outcome
from ..state import Action, MatchState
from . import counting, turns


def resign(state: MatchState, action: Action) -> MatchState:
    return _leave(state, action, action["seat"], "resignation", state.policy.resigning_can_draw)


def timeout(state: MatchState, action: Action) -> MatchState:
    if state.count:
        return counting.timeout(state, action)
    # Once a seat is out, a friend's silence must not win its stake back.
    if state.is_first_turn and not state.position.out:
        return state.aborted()
    return _leave(state, action, state.position.turn, "timeout", can_draw=True)


def _leave(state: MatchState, action: Action, seat: str, reason: str, can_draw: bool) -> MatchState:
    """With `can_draw`, it is a draw if the sides that would win by this could never win by play."""
    position, variant = state.position, state.position.variant
    if len(variant.sides) == 2:
        other = variant.opponent(seat)
        is_draw = can_draw and not position.can_win(other)
        return state.ended(Outcome(None if is_draw else other, reason))
    after = position.put_out(seat, reason)
    outcome = after.outcome()
    is_win = outcome is not None and outcome.winner is not None and outcome.reason == reason
    if can_draw and is_win and not any(map(position.can_win, variant.enemies(seat))):
        return state.ended(Outcome(None, reason))
    left = replace(state, ply=state.ply + 1, before_move=state, count=None)
    if state.count:  # it was a count of another game, and no clock has run during it
        left = replace(left, began=state.clock_time)
    return turns.judged(turns.with_position(left, after), action)
