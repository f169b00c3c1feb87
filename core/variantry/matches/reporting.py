"""A match's clocks and its record, for people to read."""

import re
from collections.abc import Mapping
from typing import Any

from ..records.record import Record
from .state import MatchState

_COMMAND = r"\[%(?=emt|eval)"  # a comment would hold these as facts, and not as text


def clock_faces(state: MatchState, time: int) -> dict[str, dict[str, Any]]:
    time = time if state.paused_at is None else state.paused_at
    timed = (seat for seat, clock in state.clocks.items() if clock._times_turns)
    return {seat: _face(state.at_seat(seat), seat, time) for seat in timed}


def _face(state: MatchState, seat: str, time: int) -> dict[str, Any]:
    face = state.clocks[seat]._face(state.time_left[seat], state.spent_by(seat, time))
    if seat != state.turn or state.count or state.outcome:
        return face
    limits = state.limits()
    face["running"] = bool(limits) and state.paused_at is None
    for name, end in limits.items():
        seconds = max(0, end - time) / 1000
        is_first = "clock" not in limits or seconds < face["seconds"] + face.get("delay", 0)
        if name != "clock" and is_first:
            face = {"main": face["seconds"]} | face | {"seconds": seconds, "limit": name}
            face.pop("delay", None)
    return face


def as_record(state: MatchState, tags: Mapping[str, str] | None) -> Record:
    record = _one_board(state.on_board(0), tags)
    record.outcome = state.outcome
    if state.outcome and state.action:
        record.main_line[-1].comment = re.sub(_COMMAND, "[ %", state.action.get("reason", ""))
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
            face = clock._face(left := state.time_left[seat], 0)
            node.clock = face.get("main", face["seconds"])
            if face["periods"] and not left.main:
                node.periods = face.get("moves", face["periods"])
        state = state.before_move or state
    return record
