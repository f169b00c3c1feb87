"""The live matches. The database decides every race; what is kept here only saves replaying."""

import json
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from typing import Any

from anyio.to_thread import run_sync

from variantry import Match, Position, Refused

from ..storage.batch_writer import BatchWriter
from ..storage.store import Entry, Store
from .live_match import LiveMatch, token_hash

_MOST_CACHED = {
    False: 2_000,
    True: 32,
}  # a custom variant's graph of moves is its own, and may be large
Change = Callable[[Match, float], None]


class LiveMatches:
    def __init__(
        self,
        store: Store,
        estimate: Callable[[Position], Awaitable[set[str]]],
        changed: Callable[[LiveMatch], None],
    ) -> None:
        self.store, self.estimate, self.changed = store, estimate, changed
        self._writer = BatchWriter(store)
        self._cached: dict[bool, OrderedDict[str, LiveMatch]] = {
            key: OrderedDict() for key in _MOST_CACHED
        }

    async def open(
        self, match: Match, bots: Mapping[str, dict[str, Any]]
    ) -> tuple[LiveMatch, dict[str, str]]:
        tokens = {
            seat: secrets.token_urlsafe(24) for seat in match.variant.sides if seat not in bots
        }
        seats: dict[str, dict[str, Any]] = {s: {"hash": token_hash(t)} for s, t in tokens.items()}
        seats |= {seat: {"bot": bot} for seat, bot in bots.items()}
        live = LiveMatch(secrets.token_hex(12), match, seats)
        await run_sync(self.store.create, live.id, match.save(), json.dumps(seats), live.due(match))
        self.changed(self._cache(live))
        return live, tokens

    async def get(self, id: str) -> LiveMatch:
        """It may be behind the database."""
        for cached in self._cached.values():
            if id in cached:
                cached.move_to_end(id)
                return cached[id]
        row = await run_sync(self.store.opening, id) if re.fullmatch("[0-9a-f]{24}", id) else None
        if row is None:
            raise Refused("no_such_match", "there is no such match")
        return self._cache(LiveMatch(id, await run_sync(Match.load, row[0]), json.loads(row[1])))

    async def current(self, id: str) -> tuple[LiveMatch, Match]:
        """Up to date, with its flag fallen if that is due."""
        live = await self.get(id)
        return live, await self.change(live, lambda match, now: None)

    async def change(self, live: LiveMatch, change: Change) -> Match:
        """The match once the change is stored. Raises Refused."""
        now = time.time()  # a move is timed by when it came, not by how long it waited here
        async with live.lock:
            while True:
                old, new = live.match, copy(live.match)
                try:
                    new.tick(now)
                    is_timeout = new.version > old.version
                    if not is_timeout:
                        new = await self._apply(live, change, new, now)
                except Refused:
                    if await self._catch_up(live):
                        continue
                    raise
                if new.version == old.version:
                    if not await self._catch_up(live):
                        return new
                elif await self._append(live, new) and not is_timeout:
                    return new

    async def _apply(self, live: LiveMatch, change: Change, match: Match, now: float) -> Match:
        """A move comes with no first marks: guessing them is costly, so a worker does it here."""
        before = copy(match)
        await live.run(change, match, now)
        if before.dead is not None or match.dead is None:
            return match
        (move,) = match.actions(before.version)
        dead = sorted(await self.estimate(match.position))
        await live.run(before.replay, move | {"dead": dead})
        return before

    async def _append(self, live: LiveMatch, new: Match) -> bool:
        (action,) = new.actions(new.version - 1)
        entry = Entry(live.id, new.version, json.dumps(action), live.due(new))
        if not await self._writer.append(entry):
            await self._catch_up(live)
            return False
        live.match = new
        self.changed(live)
        return True

    async def _catch_up(self, live: LiveMatch) -> bool:
        def caught_up(match: Match) -> Match:
            for action in self.store.actions(live.id, match.version):
                match.replay(json.loads(action))
            return match

        version = live.match.version
        live.match = await run_sync(caught_up, copy(live.match))
        return live.match.version > version

    def _cache(self, live: LiveMatch) -> LiveMatch:
        cached = self._cached[live.is_custom]
        live = cached.setdefault(live.id, live)
        if len(cached) > _MOST_CACHED[live.is_custom]:
            cached.popitem(last=False)
        return live
