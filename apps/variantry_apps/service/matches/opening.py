"""Opening a match, once however often the request is sent."""

import json
import secrets
import time
from typing import NamedTuple

from anyio.to_thread import run_sync

from variantry import Clock, Match, Policy, Refused, Stake, quote
from variantry_plugins.bots import players_for

from ..workers import jobs
from .acting import due
from .live_matches import LiveMatches
from .replay import Data, Replayed
from .seats import Seats


class Opening(NamedTuple):
    saved: str
    sides: tuple[str, ...]
    due: float | None
    match: Match | None  # None if it has a custom definition, and so must stay in its worker


class RequestKey(NamedTuple):
    """The hashes of an Idempotency-Key and of the request's body."""

    key: str
    body: str


def prepare(terms: Data) -> Opening:
    """Check the request's body, and start the clock. Raises VariantryError."""
    clock = _clock(terms["clock"])
    stake = terms["stake"] and Stake(**terms["stake"])
    start, is_custom = jobs.start_for(terms), terms["definition"] is not None
    if is_custom:
        jobs.require_fast_moves(start)
    for seat, bot in terms["bots"].items():
        if seat not in start.variant.sides:
            raise Refused("no_such_seat", f"no seat {quote(seat)} for a bot")
        if start.variant.has_secrets and bot.get("player", "builtin") != "builtin":
            raise Refused("bad_request", "an engine cannot play a game with secrets")
        if "player" in bot:
            players = players_for(start.variant)
            unknown = f"no player {quote(bot['player'])}; choose from {', '.join(players)}"
            if reason := players.get(bot["player"], unknown):
                raise Refused("bad_request", reason)
    sides = start.variant.sides
    if len(terms["bots"]) == len(sides):
        raise Refused("bad_request", "bots cannot take every seat")
    policy = Policy(**terms["policy"])
    match = Match(start, clock=clock, stake=stake, policy=policy, now=time.time())
    # If a first roll has ended the game, the scheduler stores the result.
    first_due = due(match, terms["bots"]) if match.status == "playing" else 0.0
    return Opening(match.save(), sides, first_due, None if is_custom else match)


def _clock(given: Data | None) -> Clock | dict[str, Clock] | None:
    if given and all(isinstance(each, dict) for each in given.values()):
        return {seat: Clock(**each) for seat, each in given.items()}
    return None if given is None else Clock(**given)


async def store(
    matches: LiveMatches, opening: Opening, terms: Data, key: RequestKey | None
) -> Data | None:
    """The match's id and tokens. It is None if another request with that key came first."""
    bots, tags = terms["bots"], terms["tags"]
    people = [seat for seat in opening.sides if seat not in bots]
    seats, tokens = Seats(dict.fromkeys(people, ()), bots).with_new_tokens(people, keep_old=False)
    live = matches.new(secrets.token_hex(12), opening.saved, tags)
    live.seats, live.seats_version, live.status = seats, 0, "playing"
    if opening.match and not live.is_custom:
        live.replayed = Replayed(opening.match, json.loads(opening.saved)["time"] / 1000)
    row = {"id": live.id, "opening": opening.saved, "seats": seats.to_json(), "due": opening.due}
    row |= {"status": live.status, "tags": json.dumps(tags)}
    row |= {"request_key": key.key, "request_hash": key.body} if key else {}
    if not await run_sync(lambda: matches.store.create(**row)):
        return None
    matches.changed(matches.keep(live).id, 0, opening.due)
    return {"id": live.id, "tokens": tokens}


async def repeat(matches: LiveMatches, key: RequestKey | None) -> Data | None:
    """The match that this key has opened, if any. Only hashes are kept, so it gets more tokens."""
    found = await run_sync(matches.store.opened_by, key.key) if key else None
    if key is None or found is None:
        return None
    if found[1] != key.body:
        raise Refused("key_reused", "that Idempotency-Key has opened a match with other terms")
    live = await matches.get(found[0])
    return {
        "id": live.id,
        "tokens": await matches.new_tokens(live, list(live.seats.hashes), keep_old=True),
    }
