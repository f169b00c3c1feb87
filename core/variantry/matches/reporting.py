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
        board = state.at_seat(seat)
        has_turn = state.is_timed and seat == board.turn and not state.count
        spent = time - board.began if has_turn else 0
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
    record = _one_board(state.on_board(0), tags)
    record.outcome = state.outcome
    if state.other:
        record.other_board, order = _one_board(state.on_board(1), None), []
        record.other_board.outcome = None
        while state.action and state.previous:
            if state.action["type"] == "move":
                order.append("ab"[state.at_seat(state.action["seat"]).board])
            state = state.previous
        record.order = "".join(reversed(order))
    return record


def _one_board(state: MatchState, tags: Mapping[str, str] | None) -> Record:
    record = Record(state.position, tags)
    for node in reversed(record.main_line[1:]):
        seat = state.seat_of(node.side) if node.side else ""
        tag, clock = node.move and node.move.tag, state.clocks.get(seat)
        if tag == "chance":
            continue
        if clock and clock._times_turns and tag != "out":
            left, shown = clock._during(state.time_left[seat], 0)
            node.clock = shown / 1000
            node.periods = left.periods if clock.periods and not left.main else None
        state = state.before_move or state
    return record
