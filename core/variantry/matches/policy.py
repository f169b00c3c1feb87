"""The choices that a site makes for a match, apart from the clock and the stake."""

from dataclasses import dataclass
from typing import Literal

from ..errors import Refused, quote


@dataclass(frozen=True, kw_only=True)
class Policy:
    """What the seats of a match may do besides moving.

    `takebacks` is how many times each seat may ask for a takeback, and `draw_offers` is how many
    times it may offer a draw. With 0 it never may, and with None there is no limit.

    `unagreed_count` says what happens if the seats have not agreed on a count by its deadline. With
    "estimate", the game is scored by the referee's own estimate. With "ruling", it waits for you to
    call `Match.adjudicate`.
    """

    takebacks: int | None = None
    draw_offers: int | None = None
    unagreed_count: Literal["estimate", "ruling"] = "estimate"

    def __post_init__(self) -> None:
        for name in ("takebacks", "draw_offers"):
            limit = getattr(self, name)
            if limit is not None and (type(limit) is not int or limit < 0):
                reason = f"{name} should be a whole number from 0, or None, not {quote(limit)}"
                raise Refused("bad_policy", reason)
        if self.unagreed_count not in ("estimate", "ruling"):
            choice = quote(self.unagreed_count)
            raise Refused("bad_policy", f'unagreed_count is "estimate" or "ruling", not {choice}')
