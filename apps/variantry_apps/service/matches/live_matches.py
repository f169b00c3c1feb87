"""The live matches. The database decides every race; what is kept here only saves replaying."""

import json
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import replace

from anyio.to_thread import run_sync

from variantry import Refused, VariantryError

from ..storage.batch_writer import BatchWriter
from ..storage.outages import Outages
from ..storage.store import Entry, Store
from ..workers.pool import Pools
from .acting import BotMove, Command, Result, act
from .live_match import LiveMatch
from .replay import MatchLog
from .seats import Seats
from .secrecy import Caller

_MOST_CACHED = 2_000
_STRANGER = Caller()


class LiveMatches:
    """`changed(id, version, due)` is called after this instance has stored something."""

    def __init__(
        self,
        store: Store,
        pools: Pools,
        outages: Outages,
        changed: Callable[[str, int, float | None], None],
    ) -> None:
        self.store, self.pools, self.outages, self.changed = store, pools, outages, changed
        self._writer = BatchWriter(store)
        self._cached: OrderedDict[str, LiveMatch] = OrderedDict()

    async def get(self, id: str) -> LiveMatch:
        """It may be behind the database."""
        if id in self._cached:
            self._cached.move_to_end(id)
            return self._cached[id]
        row = await run_sync(self.store.opening, id) if re.fullmatch("[0-9a-f]{24}", id) else None
        if row is None:
            raise Refused("no_such_match", "there is no such match")
        live = self.new(id, row[0], json.loads(row[1]))
        await self._catch_up(live)
        return self.keep(live)

    def new(self, id: str, opening: str, tags: dict[str, str]) -> LiveMatch:
        is_custom = json.loads(opening)["variant"] == "custom"
        return LiveMatch(self.pools, MatchLog(id, opening), is_custom, tags)

    def keep(self, live: LiveMatch) -> LiveMatch:
        live = self._cached.setdefault(live.id, live)
        if len(self._cached) > _MOST_CACHED:
            self._cached.popitem(last=False)
        return live

    async def refresh(self, live: LiveMatch) -> None:
        """Read what other instances have stored. No rule runs."""
        async with live.lock:
            await self._catch_up(live)

    async def change(
        self, live: LiveMatch, command: Command | BotMove | None = None, caller: Caller = _STRANGER
    ) -> Result:
        """The match once the command is stored, as the caller may see it. Raises Refused.

        If the caller has a token, the command is that of its seat. With no command, this only
        brings the match up to date, and ends it on time if that is due. A roll that was not stored
        is never shown, so nobody gains by making this fail.
        """
        now = time.time()  # a move is timed by when it came, not by how long it waited here
        outages = await self.outages.latest()
        async with live.lock:
            while True:
                try:
                    viewer, bots = live.seats.viewer(caller), tuple(live.seats.bots)
                    if caller.token is not None and isinstance(command, Command):
                        command = _for_seat(command, viewer.seat)
                    result = await live.run(act, command, now, bots, outages, viewer)
                except VariantryError:
                    if await self._catch_up(live):
                        continue
                    raise
                if result.actions or not (live.log.ending or result.view["status"] == live.status):
                    if await self._append(live, result) and result.is_done:
                        return result
                elif not await self._catch_up(live):
                    return result

    async def new_tokens(
        self, live: LiveMatch, seats: Iterable[str], *, keep_old: bool
    ) -> dict[str, str]:
        async with live.lock:
            while True:
                new, tokens = live.seats.with_new_tokens(seats, keep_old=keep_old)
                stored = live.id, live.seats_version, new.to_json()
                is_stored = await run_sync(self.store.replace_seats, *stored)
                await self._catch_up(live)
                if is_stored:
                    return tokens

    async def _append(self, live: LiveMatch, result: Result) -> bool:
        status = result.view["status"]
        versions = live.version, live.seats_version
        entry = Entry(live.id, *versions, result.actions, result.due, status, result.ending)
        if not await self._writer.append(entry):
            await self._catch_up(live)
            return False
        live.log = MatchLog(
            live.id, live.log.opening, live.log.actions + result.actions, result.ending
        )
        live.status = status
        self.changed(live.id, live.version, result.due)
        return True

    async def _catch_up(self, live: LiveMatch) -> bool:
        """Whether there was anything new."""
        news = await run_sync(self.store.news, live.id, live.version)
        if not news.actions and (news.seats_version, news.status) == (
            live.seats_version,
            live.status,
        ):
            return False
        actions = live.log.actions + tuple(news.actions)
        live.log = MatchLog(live.id, live.log.opening, actions, news.ending, news.status is None)
        live.seats, live.seats_version = Seats.from_json(news.seats), news.seats_version
        live.status = news.status
        return True


def _for_seat(command: Command, seat: str | None) -> Command:
    if seat is None:
        raise Refused("bad_token", "that token holds no seat in this match")
    return replace(command, arguments={**command.arguments, "seat": seat})
