"""Moving, and the ways in which one seat ends the game."""

from dataclasses import replace

from ...errors import PluginError, Refused, VariantryError
from ...model.outcome import Outcome
from ..state import Action, MatchState
from . import claims, counting


def move(state: MatchState, action: Action) -> MatchState:
    dead, estimate = action.pop("dead", None), action.pop("estimate", None)
    moved = after_move(state, action)
    outcome = moved.position.outcome()
    if outcome is None and action.get("claim"):
        return claims.draw_after_move(moved, action)
    if outcome is None:
        return moved.ended(Outcome(None, "too_many_moves")) if moved.is_at_move_limit else moved
    if outcome.provisional:
        return counting.begin(moved, action, dead, estimate)
    return moved.ended(outcome)


def after_move(state: MatchState, action: Action) -> MatchState:
    """The board and the clocks after the move, before anybody asks if the game is over."""
    counting.require_play(state)
    seat, position = action["seat"], state.position
    if seat != position.turn:
        raise Refused("not_your_turn", f"it is {position.turn}'s turn")
    try:
        after = position.after(position.move(action["move"], action.pop("notation", None)))
    except PluginError:
        raise
    except VariantryError as error:
        raise Refused(error.code, str(error)) from None
    action["move"] = str(after.last_move)
    resumed = state.resumed_in_format_1
    moved = replace(
        state,
        position=after,
        ply=state.ply + 1,
        before_move=state,
        resumed_in_format_1=resumed if resumed == after.placement else None,
        draw_offer=seat if state.draw_offer == seat else None,
        takeback_offer=None,
    )
    if after.turn == seat:
        return moved
    time_left = dict(state.time_left)
    if state.clocks and state.clocks_started:
        time_left[seat] = state.clocks[seat]._after(time_left[seat], state.time - state.began)
    return replace(
        moved,
        began=state.time,
        clocks_started=True,
        time_left=time_left,
        turns={**state.turns, seat: state.turns.get(seat, 0) + 1},
    )


def timeout(state: MatchState, action: Action) -> MatchState:
    if state.count:
        return counting.timeout(state, action)
    if state.may_abort:
        return state.ended(Outcome(None, "aborted"))
    other = state.position.variant.opponent(state.position.turn)
    return state.ended(Outcome(other if state.position.can_win(other) else None, "timeout"))


def resign(state: MatchState, action: Action) -> MatchState:
    other = state.position.variant.opponent(action["seat"])
    is_draw = state.policy.resigning_can_draw and not state.position.can_win(other)
    return state.ended(Outcome(None if is_draw else other, "resignation"))
