"""Beginning a match and replaying it. A stored result stands, whatever the rules say today."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isfinite
from random import Random
from typing import Any

from ..errors import Refused, VariantryError, quote, unknown
from ..game.fen_reading import has_random_start
from ..game.position import Position
from ..game.variant import Variant
from ..model.outcome import Outcome
from .actions.apply import apply, recorded
from .actions.older_formats import with_short_pass
from .actions.turns import after_chance
from .chance import Source
from .clock import Clock
from .policy import Policy
from .saved import checked_action
from .state import MatchState, OtherBoard


def require_seat(state: MatchState, seat: str) -> None:
    sides = state.position.variant.seats
    if seat not in sides:
        raise Refused("no_such_seat", unknown("seat", str(seat), sides))


def first_state(
    starts: Sequence[Position],
    clocks: Mapping[str, Clock],
    policy: Policy,
    has_stake: bool,
    time: int,
    source: Source,
) -> MatchState:
    """The state before any action, with the moves by chance that are due at the start."""
    state = MatchState(
        starts[0],
        clocks,
        policy,
        has_stake,
        time,
        began=time,
        clocks_started=not any(clock.wait for clock in clocks.values()),
        time_left={seat: clock._full() for seat, clock in clocks.items()},
        other=OtherBoard(starts[1], time) if starts[1:] else None,
    )
    absent = tuple(state.seats_left) if policy.wait_for_seats else ()
    state = replace(state, absent=absent)
    for board in range(len(starts)):
        state = after_chance(state.on_board(board), {}, source)
    return state.on_board(0)


def starts_of(
    start: Variant | Position | Sequence[Position], random: Random | None = None
) -> list[Position]:
    """Each board's first position, without the history that a saved match would lack."""
    seed = None
    if random and isinstance(start, Variant) and has_random_start(start._parts):
        seed = random.getrandbits(128)
    given = [start.start(seed)] if isinstance(start, Variant) else start
    given = [given] if isinstance(given, Position) else given
    if not (
        isinstance(given, list | tuple) and given and all(isinstance(p, Position) for p in given)
    ):
        raise TypeError(f"a match begins from a Variant or a Position, not {quote(start)}")
    variant = given[0].variant
    boards = 1 + variant.is_linked
    if len(given) > boards or given[-1].variant != variant:
        raise Refused("bad_match", "give one position for each board, and all of one variant")
    if variant.is_linked and (variant.has_secrets or variant.sides[2:] or variant.hooks("settle")):
        raise Refused("bad_match", "linked boards need two sides, no secrets and no count")
    fresh = given if isinstance(start, Variant) else [variant.position(p.fen()) for p in given]
    return [fresh[0], fresh[-1]][:boards]


def replayed(state: MatchState, action: Mapping[str, Any]) -> MatchState:
    checked = checked_action(action)
    if state.outcome and state.outcome == state.position.outcome() and is_dead(state.position):
        state = replace(state, outcome=None)
    if "seat" in checked:
        require_seat(state, checked["seat"])
    return apply(with_short_pass(state, checked), checked, None)


def is_dead(position: Position) -> bool:
    """A later release may see sooner that nobody can win. What was played after that stands."""
    return bool(position.legal_moves()) and not any(map(position.can_win, position.variant.sides))


def restored(
    state: MatchState, actions: Sequence[Mapping[str, Any]], stored: Outcome | None
) -> tuple[MatchState, str | None]:
    """The state after the actions, and the first thing in which it disagrees with `stored`."""
    disagreement, has_failed = None, False
    for index, action in enumerate(actions):
        if stored and state.outcome:
            disagreement = disagreement or (
                f"a replay now ends after {index} of the {len(actions)} actions, with "
                f"{_in_words(state.outcome)}"
            )
            state = replace(state, outcome=None)
        try:
            if not has_failed:
                state = replayed(state, action)
        except VariantryError as error:
            if stored is None or error.code == "bad_match":
                raise Refused("bad_match", f"actions[{index}]: {error}") from None
            disagreement = disagreement or f"a replay now refuses actions[{index}]: {error}"
            has_failed = True
        if has_failed:  # it has no effect, but saving the match again must not lose it
            state = recorded(state, state, checked_action(action))
    if stored is None:
        return state, None
    if state.outcome is None:
        disagreement = disagreement or "a replay now leaves the game unfinished"
    elif _in_words(state.outcome) != _in_words(stored):
        disagreement = disagreement or f"a replay now ends with {_in_words(state.outcome)}"
    return state.ended(stored), disagreement


def _in_words(outcome: Outcome) -> str:
    result = "a draw" if outcome.winner is None else f"a win for {outcome.winner}"
    finite = {
        side: n for side, n in (outcome.scores or {}).items() if n is not None and isfinite(n)
    }
    scores = "".join(f", {side} {n:g}" for side, n in finite.items())
    words = f"{result} ({outcome.reason.replace('_', ' ')}{scores})"
    if sum(map(len, outcome.ranking)) > 2:
        words += f" and the ranking {', '.join(map(' = '.join, outcome.ranking))}"
    return words
