"""The choices that a site makes for a match, apart from the clock and the stake."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from ..errors import Refused, quote

UnagreedCount = Literal["ruling_if_disputed", "estimate", "ruling"]
_SHORTEST_ABSENCE = 10  # or a player could lose while a page is loading


@dataclass(frozen=True, kw_only=True)
class Policy:
    """What the seats of a match may do besides moving.

    `takebacks` is how many times each seat may ask for a takeback, and `draw_offers` is how many
    times it may offer a draw. With 0 it never may, and with None there is no limit.

    `unagreed_count` says what happens if the seats have not agreed on a count by its deadline. With
    "estimate", the game is scored by the referee's own estimate. With "ruling", it waits for you to
    call `Match.adjudicate`. With "ruling_if_disputed", it waits only if the match has a stake and a
    seat's own marks would give another winner than the estimate.

    With `wait_for_seats`, no clock runs until every seat has called `Match.arrive` or has moved.

    With `presence`, the match keeps track of who is connected now, from your calls of
    `Match.connect` and `Match.disconnect`. `abandon_after` turns that on too. A seat that has
    disconnected then forfeits the game after that many seconds of its own turn. They count only
    while an enemy is connected, and there must be at least 10.

    With both `wait_for_seats` and `presence`, the clocks wait again for a seat that disconnects
    before its first move. Once all seats have been there together, this no longer holds in a match
    with a stake, `abandon_after` or the clock's `first_move`, nor on two boards after any move.

    `lag_credit` is how many seconds each seat may get back in the whole game, for the time that its
    moves spend in the network. See `thought` in `Match.move`.

    The rest are for tournament rules. With `resigning_can_draw`, a seat that resigns gets a draw if
    its opponent could never win. A draw can be agreed only once each seat has finished
    `turns_before_draw` turns. With `claims_on_turn`, only the seat to move may claim a draw.

    A wrong claim of a draw is refused, unless you give `wrong_claim_seconds`. Then the opponent
    gains that much time, any move that came with the claim is played, and the claim counts as an
    offer of a draw. This does not apply to a game of more than two teams.
    """

    takebacks: int | None = None
    draw_offers: int | None = None
    unagreed_count: UnagreedCount = "ruling_if_disputed"
    resigning_can_draw: bool = False
    turns_before_draw: int = 0
    claims_on_turn: bool = False
    wrong_claim_seconds: int | None = None
    wait_for_seats: bool = False
    presence: bool = False
    abandon_after: int | None = None
    lag_credit: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            least = _SHORTEST_ABSENCE if name == "abandon_after" else 0
            is_number = field.type is int or (field.type == int | None and value is not None)
            if is_number and (type(value) is not int or not least <= value <= 10**9):
                reason = f"{name} should be a whole number from {least}, not {quote(value)}"
                raise Refused("bad_policy", reason)
            if field.type is bool and not isinstance(value, bool):
                raise Refused("bad_policy", f"{name} should be True or False")
        if self.abandon_after:
            object.__setattr__(self, "presence", True)
        if self.unagreed_count not in get_args(UnagreedCount):
            choices = ", ".join(map(quote, get_args(UnagreedCount)))
            reason = f"unagreed_count is one of {choices}, not {quote(self.unagreed_count)}"
            raise Refused("bad_policy", reason)
