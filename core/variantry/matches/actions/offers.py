"""Draws and takebacks, which one seat asks for and the other answers."""

from dataclasses import replace

from ...errors import Refused
from ...model.outcome import Outcome
from ..state import Action, MatchState
from .counting import require_play


def offer_draw(state: MatchState, action: Action) -> MatchState:
    if state.draw_offer not in (None, action["seat"]):
        return accept_draw(state, action)
    _require_allowed(state, action, state.policy.draw_offers, "offer a draw")
    needed, seats = state.policy.turns_before_draw, state.position.variant.sides
    if any(state.turns.get(seat, 0) < needed for seat in seats):
        turns = "a turn" if needed == 1 else f"{needed} turns"
        raise Refused("not_allowed", f"a draw can be offered only once each seat has had {turns}")
    return replace(state, draw_offer=action["seat"])


def accept_draw(state: MatchState, action: Action) -> MatchState:
    _require_offer(state.draw_offer, action, "draw")
    return state.ended(Outcome(None, "agreement"))


def decline_draw(state: MatchState, action: Action) -> MatchState:
    _require_offer(state.draw_offer, action, "draw")
    return replace(state, draw_offer=None)


def offer_takeback(state: MatchState, action: Action) -> MatchState:
    _require_allowed(state, action, state.policy.takebacks, "ask for a takeback")
    require_play(state)
    _before_last_turn(state, action["seat"])
    return replace(state, takeback_offer=action["seat"])


def accept_takeback(state: MatchState, action: Action) -> MatchState:
    old = _before_last_turn(state, _require_offer(state.takeback_offer, action, "takeback"))
    for seat, added in state.time_added.items():
        old = old.with_time_added(seat, added - old.time_added.get(seat, 0))
    return replace(
        old,
        time=state.time,
        began=state.time,
        tally=state.tally,
        draw_offer=None,
        takeback_offer=None,
    )


def decline_takeback(state: MatchState, action: Action) -> MatchState:
    _require_offer(state.takeback_offer, action, "takeback")
    return replace(state, takeback_offer=None)


def _require_allowed(state: MatchState, action: Action, limit: int | None, what: str) -> None:
    if limit is not None and state.tally[action["seat"], action["type"]] > limit:
        times = "once" if limit == 1 else f"{limit} times"
        rule = f"may {what} only {times}" if limit else f"may not {what}"
        raise Refused("not_allowed", f"in this match a seat {rule}")


def _require_offer(offer: str | None, action: Action, what: str) -> str:
    if offer is None or offer == action["seat"]:
        raise Refused("no_offer", f"the other side has not asked for a {what}")
    return offer


def _before_last_turn(state: MatchState, seat: str) -> MatchState:
    found = state.before_move
    while found and found.position.turn != seat:
        found = found.before_move
    if found is None:
        raise Refused("no_takeback", "you have no move to take back")
    while found.before_move and found.before_move.position.turn == seat:
        found = found.before_move
    return found
