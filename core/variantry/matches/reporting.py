"""A match's clocks and its record, for people to read."""

from collections.abc import Mapping
from typing import Any

from ..records.record import Record
from .clock import milliseconds
from .state import MatchState


def clock_faces(state: MatchState, time: int) -> dict[str, dict[str, Any]]:
    time = time if state.paused_at is None else state.paused_at
    faces: dict[str, dict[str, Any]] = {}
    for seat, clock in state.clocks.items():
        if not clock._times_turns:
            continue
        has_turn = state.is_timed and seat == state.position.turn and not state.count
        spent = time - state.began if has_turn else 0
        left, shown = clock._during(state.time_left[seat], spent)
        faces[seat] = {
            "seconds": shown / 1000,
            "periods": 0 if clock.per_move else left.periods,
            "running": has_turn and state.status == "playing",
        }
        if clock.delay:
            faces[seat]["delay"] = max(0, milliseconds(clock.delay) - spent) / 1000
    return faces


def as_record(state: MatchState, tags: Mapping[str, str] | None) -> Record:
    record = Record(state.position, tags)
    record.outcome = state.outcome
    for node in reversed(record.main_line[1:]):
        tag, clock = node.move and node.move.tag, state.clocks.get(node.side or "")
        if tag == "chance":
            continue
        if clock and clock._times_turns and node.side and tag != "out":
            left, shown = clock._during(state.time_left[node.side], 0)
            node.clock = shown / 1000
            node.periods = left.periods if clock.periods and not left.main else None
        state = state.before_move or state
    return record
