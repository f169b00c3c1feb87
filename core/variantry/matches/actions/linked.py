"""Two boards in one match: what a move sends from one to the other, and when the match is over."""

from dataclasses import replace

from ...model.outcome import Outcome
from ..state import MatchState


def delivered(state: MatchState) -> MatchState:
    """After a move on this board, the other one gets what it sends."""
    if state.other is None:
        return state
    position = state.other.position.receive(*state.position.sent())
    return replace(state, other=state.other._replace(position=position))


def judged(state: MatchState) -> MatchState:
    """A side that has no move may wait for help, unless the other board has stopped too."""
    stopped = [(board, end) for board in state.boards if (end := board.position.outcome())]
    final = [(board, end) for board, end in stopped if not _waits(board, end)]
    if not final and len(stopped) < 2:
        return state
    outcomes = [board.by_seats(end) for board, end in final or stopped]
    wins = [outcome for outcome in outcomes if outcome.winner] or outcomes
    is_clear = wins[0].winners == wins[-1].winners
    return state.ended(wins[0] if is_clear else Outcome(None, wins[0].reason))


def _waits(state: MatchState, end: Outcome) -> bool:
    position, other = state.position, state.on_board(1 - state.board).position
    if position.permitted_moves() or position.turn in end.winners:
        return False
    return any(position._engine.hooks.collect("waits", position, other))
