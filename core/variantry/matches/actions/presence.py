"""Who is connected. A match hears of it only under the policy `presence`."""

from dataclasses import replace

from ..state import Action, MatchState
from .turns import with_absent

MAX_DISCONNECTIONS = 500  # for each seat. After that it counts as connected.


def connect(state: MatchState, action: Action) -> MatchState:
    return _with_connection(state, action["seat"], True)


def disconnect(state: MatchState, action: Action) -> MatchState:
    seat = action["seat"]
    if _is_awaited_again(state, seat):
        state = with_absent(state, (*state.absent, seat))
    return _with_connection(state, seat, False)


def _is_awaited_again(state: MatchState, seat: str) -> bool:
    """A seat that leaves before its first move has only had a look.

    But once all have come, it must not get round a stake or a limit on staying away, nor stop the
    game on another board.
    """
    if not state.policy.wait_for_seats or (seat, "move") in state.tally:
        return False
    has_limit = state.policy.abandon_after or any(each.first_move for each in state.clocks.values())
    return bool(state.absent) or not (state.has_stake or has_limit or (state.other and state.turns))


def _with_connection(state: MatchState, seat: str, is_connected: bool) -> MatchState:
    connected = {**state.connected, seat: is_connected}
    return replace(state, connected=connected, presence_changed=state.clock_time)
