"""Who holds the seats of a match: a bot, or whoever has one of the seat's tokens."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from variantry import Refused, quote

from .secrecy import Caller, Viewer

_MOST_TOKENS = 32  # for one seat. Each retry of the opening request adds one.


@dataclass(frozen=True)
class Seats:
    hashes: Mapping[str, tuple[str, ...]]  # of the tokens, by seat
    bots: Mapping[str, dict[str, Any]]

    @classmethod
    def from_json(cls, text: str) -> "Seats":
        holders = json.loads(text).items()
        return cls(
            {seat: tuple(h["hash"].split()) for seat, h in holders if "hash" in h},
            {seat: h["bot"] for seat, h in holders if "bot" in h},
        )

    def to_json(self) -> str:
        people = {seat: {"hash": " ".join(hashes)} for seat, hashes in self.hashes.items()}
        return json.dumps(people | {seat: {"bot": bot} for seat, bot in self.bots.items()})

    def viewer(self, caller: Caller) -> Viewer:
        """A token that holds no seat is as good as none."""
        if caller.token is None:
            return Viewer(sees_all=caller.is_operator)
        wanted = secret_hash(caller.token)
        for seat, hashes in self.hashes.items():
            if any(hmac.compare_digest(each, wanted) for each in hashes):
                return Viewer(seat)
        return Viewer()

    def with_new_tokens(
        self, seats: Iterable[str], *, keep_old: bool
    ) -> tuple["Seats", dict[str, str]]:
        tokens, hashes = {seat: secrets.token_urlsafe(24) for seat in seats}, dict(self.hashes)
        for seat, token in tokens.items():
            if seat not in hashes:
                raise Refused("no_such_seat", f"no person has a seat {quote(seat)} in this match")
            old = hashes[seat] if keep_old else ()
            # The first is the likeliest to be in use, so it is never the one that makes room.
            hashes[seat] = (*old[:1], *old[1:][2 - _MOST_TOKENS :], secret_hash(token))
        return Seats(hashes, self.bots), tokens


def secret_hash(secret: str) -> str:
    # A token is 192 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
