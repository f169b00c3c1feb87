"""One match in memory, with who holds its seats."""

import asyncio
import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from anyio.to_thread import run_sync

from variantry import Match, Refused
from variantry_plugins.views import match_view

T = TypeVar("T")


@dataclass
class LiveMatch:
    """`match` is replaced and never changed, so it can be read without the lock."""

    id: str
    match: Match
    seats: dict[str, dict[str, Any]]
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _seen: tuple[int, dict[str, Any]] | None = None

    def view(self, match: Match, now: float | None) -> dict[str, Any]:
        """The latest is kept, since the mover and every stream want the same one."""
        seen = self._seen
        if seen is None or seen[0] != match.version:
            seen = self._seen = match.version, match_view(match)
        return seen[1] | {"clocks": match.clocks(now) or None}

    @property
    def is_custom(self) -> bool:
        return self.match.variant.name == "custom"

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """A move takes less time than a change of thread, unless a stranger wrote its rules."""
        return await run_sync(work, *arguments) if self.is_custom else work(*arguments)

    def seat_of(self, token: str) -> str:
        digest = token_hash(token)
        for seat, holder in self.seats.items():
            if hmac.compare_digest(holder.get("hash", ""), digest):
                return seat
        raise Refused("bad_token", "that token holds no seat in this match")

    def bots(self) -> dict[str, dict[str, Any]]:
        return {seat: holder["bot"] for seat, holder in self.seats.items() if "bot" in holder}

    def waiting_bot(self, match: Match) -> str | None:
        """The seat of a bot that has something to do."""
        for seat in () if match.outcome else self.bots():
            is_asked = any(asker not in (None, seat) for asker in match.offers.values())
            if is_asked or (
                match.position.turn == seat if match.dead is None else seat not in match.accepted
            ):
                return seat
        return None

    def due(self, match: Match) -> float | None:
        return 0.0 if self.waiting_bot(match) else match.deadline


def token_hash(token: str) -> str:
    # A token is 192 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
