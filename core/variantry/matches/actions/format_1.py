"""The counting rules of format 1. They only replay old actions, whose results must not change."""

from collections.abc import Callable
from dataclasses import replace

from ...model.outcome import Outcome
from ..state import Action, MatchState
from . import counting, playing


def effect_of(
    state: MatchState, action: Action
) -> Callable[[MatchState, Action], MatchState] | None:
    """None if today's effect is the right one."""
    if action["type"] == "move":  # today, a move that begins a count always has marks
        could_end = state.resumed_in_format_1 is not None or state.is_at_move_limit
        return _move if could_end and "dead" not in action else None
    if state.count is None or "format" in action:
        return None
    return {"mark_dead": _mark_dead, "resume": _resume, "timeout": _timeout}.get(action["type"])


def _move(state: MatchState, action: Action) -> MatchState:
    """If play stopped again on the board on which it was resumed, every piece was alive."""
    moved = playing.after_move(state, action)
    outcome = moved.position.outcome()
    if outcome and outcome.provisional and (moved.resumed_in_format_1 or moved.is_at_move_limit):
        return moved.ended(moved.position.settle())
    return playing.move(state, action)


def _mark_dead(state: MatchState, action: Action) -> MatchState:
    """Each change of the marks moved the deadline."""
    marked = counting.with_marks(state, action)
    return state if marked is state else replace(marked, began=state.time)


def _resume(state: MatchState, action: Action) -> MatchState:
    return replace(counting.resumed(state), resumed_in_format_1=state.position.placement)


def _timeout(state: MatchState, action: Action) -> MatchState:
    """A silent seat lost. If both were silent, the marks counted."""
    count = counting.require_count(state)
    if count.accepted:
        return state.ended(Outcome(count.accepted[0], "timeout"))
    return state.ended(state.position.settle(count.dead))
