"""Agreeing on the dead pieces. Only the agreement of all seats can overrule the estimate."""

from collections.abc import Iterable
from dataclasses import replace

from ...errors import Refused, VariantryError
from ...game.position import Position
from ..state import Action, Count, MatchState

MAX_RESUMES = 3  # for each seat
# These actions say which format's rules they follow, since format 1 had other rules for them.
THESE_RULES = {"format": 2}


def require_play(state: MatchState) -> None:
    if state.count:
        raise Refused("counting", "play has stopped; agree on the dead pieces, or resume")


def require_count(state: MatchState) -> Count:
    if state.count is None:
        raise Refused("not_counting", "play has not stopped for a count")
    return state.count


def begin(state: MatchState, action: Action) -> MatchState:
    position, dead, estimate = state.position, action.get("dead"), action.get("estimate")
    # Seats cannot agree on pieces that they must not see, so the estimate decides at once.
    is_final = position.variant.has_secrets
    if dead is None or (is_final and estimate is None):
        dead = estimate = position.estimate_dead()
    if estimate is not None:
        estimate = action["estimate"] = whole_groups(position, estimate)
    action["dead"] = whole_groups(position, dead)
    count = Count(tuple(action["dead"]), None if estimate is None else tuple(estimate))
    state = replace(state, count=count, began=state.clock_time, clocks_started=True)
    return state.ended(position.settle(count.dead)) if is_final else state


def mark_dead(state: MatchState, action: Action) -> MatchState:
    action |= THESE_RULES
    return with_marks(state, action)


def with_marks(state: MatchState, action: Action) -> MatchState:
    count = require_count(state)
    action["dead"] = whole_groups(state.position, action["dead"])
    if tuple(action["dead"]) == count.dead:
        return state
    return replace(state, count=replace(count, dead=tuple(action["dead"]), accepted=()))


def accept_count(state: MatchState, action: Action) -> MatchState:
    count, seat = require_count(state), action["seat"]
    action["dead"] = whole_groups(state.position, action["dead"])
    if tuple(action["dead"]) != count.dead:
        raise Refused("stale", "the marks have changed; look at the new ones and accept those")
    if seat in count.accepted:
        raise Refused("stale", "you have already accepted these marks")
    state = replace(state, count=replace(count, accepted=(*count.accepted, seat)))
    is_agreed = len(count.accepted) + 1 == len(state.seats_left)
    return state.ended(state.position.settle(count.dead)) if is_agreed else state


def resume(state: MatchState, action: Action) -> MatchState:
    if require_count(state).awaits_ruling:
        raise Refused("no_resume", "the time to resume is over, and the count waits for a ruling")
    if state.tally[action["seat"], "resume"] > MAX_RESUMES:
        raise Refused("no_resume", f"a seat may resume only {MAX_RESUMES} times in a game")
    if state.is_at_move_limit:
        raise Refused("no_resume", "the match has reached its limit of moves")
    action |= THESE_RULES
    return resumed(state)


def resumed(state: MatchState) -> MatchState:
    position = state.position.resume()
    return replace(state, position=position, count=None, began=state.time, resumed_in_format_1=None)


def timeout(state: MatchState, action: Action) -> MatchState:
    count, position = require_count(state), state.position
    action |= THESE_RULES
    if state.policy.unagreed_count == "ruling":
        return replace(state, count=replace(count, awaits_ruling=True))
    estimate = action.get("estimate", count.estimate)
    action["estimate"] = whole_groups(
        position, position.estimate_dead() if estimate is None else estimate
    )
    dead = tuple(action["estimate"])
    return replace(state, count=Count(dead, dead)).ended(position.settle(dead))


def whole_groups(position: Position, cells: Iterable[str]) -> list[str]:
    """The cells with the rest of their groups, as the rules settle them."""
    cells = list(cells.split() if isinstance(cells, str) else cells)
    try:
        return sorted(position.settle(cells).details.get("dead", cells))
    except VariantryError as error:
        raise Refused("bad_marks", str(error)) from None
