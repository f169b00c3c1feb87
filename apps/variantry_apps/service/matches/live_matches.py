"""The live matches. The database decides every race; what is kept here only saves replaying."""

import asyncio
import hashlib
import hmac
import json
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar

from anyio.to_thread import run_sync

from variantry import Match, Position, Refused
from variantry_plugins.views import match_view

from ..storage.batch_writer import Scribe
from ..storage.store import Entry, Store

_KEPT = {False: 2_000, True: 32}  # a custom variant's graph of moves is its own, and may be large
T = TypeVar("T")
Change = Callable[[Match, float], None]


@dataclass
class Table:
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
        digest = _digest(token)
        for seat, holder in self.seats.items():
            if hmac.compare_digest(holder.get("hash", ""), digest):
                return seat
        raise Refused("bad_token", "that token holds no seat in this match")

    def bots(self) -> dict[str, dict[str, Any]]:
        return {seat: holder["bot"] for seat, holder in self.seats.items() if "bot" in holder}

    def waiting_bot(self, match: Match) -> str | None:
        """The seat of a bot that has something to do."""
        for seat in () if match.outcome else self.bots():
            asked = any(asker not in (None, seat) for asker in match.offers.values())
            if asked or (
                match.position.turn == seat if match.dead is None else seat not in match.accepted
            ):
                return seat
        return None

    def due(self, match: Match) -> float | None:
        return 0.0 if self.waiting_bot(match) else match.deadline


class Hall:
    def __init__(
        self,
        store: Store,
        estimate: Callable[[Position], Awaitable[set[str]]],
        changed: Callable[[Table], None],
    ) -> None:
        self.store, self.estimate, self.changed = store, estimate, changed
        self._scribe = Scribe(store)
        self._tables: dict[bool, OrderedDict[str, Table]] = {key: OrderedDict() for key in _KEPT}

    async def open(
        self, match: Match, bots: Mapping[str, dict[str, Any]]
    ) -> tuple[Table, dict[str, str]]:
        tokens = {
            seat: secrets.token_urlsafe(24) for seat in match.variant.sides if seat not in bots
        }
        seats: dict[str, dict[str, Any]] = {s: {"hash": _digest(t)} for s, t in tokens.items()}
        seats |= {seat: {"bot": bot} for seat, bot in bots.items()}
        table = Table(secrets.token_hex(12), match, seats)
        await run_sync(
            self.store.create, table.id, match.save(), json.dumps(seats), table.due(match)
        )
        self.changed(self._keep(table))
        return table, tokens

    async def table(self, id: str) -> Table:
        """It may be behind the database."""
        for tables in self._tables.values():
            if id in tables:
                tables.move_to_end(id)
                return tables[id]
        row = await run_sync(self.store.opening, id) if re.fullmatch("[0-9a-f]{24}", id) else None
        if row is None:
            raise Refused("no_such_match", "there is no such match")
        return self._keep(Table(id, await run_sync(Match.load, row[0]), json.loads(row[1])))

    async def current(self, id: str) -> tuple[Table, Match]:
        """Up to date, with its flag fallen if that is due."""
        table = await self.table(id)
        return table, await self.change(table, lambda match, now: None)

    async def change(self, table: Table, change: Change) -> Match:
        """The match once the change is stored. Raises Refused."""
        now = time.time()  # a move is timed by when it came, not by how long it waited here
        async with table.lock:
            while True:
                old, new = table.match, copy(table.match)
                try:
                    new.tick(now)
                    is_timeout = new.version > old.version
                    if not is_timeout:
                        new = await self._apply(table, change, new, now)
                except Refused:
                    if await self._catch_up(table):
                        continue
                    raise
                if new.version == old.version:
                    if not await self._catch_up(table):
                        return new
                elif await self._append(table, new) and not is_timeout:
                    return new

    async def _apply(self, table: Table, change: Change, match: Match, now: float) -> Match:
        """A move comes with no first marks: guessing them is costly, so a worker does it here."""
        before = copy(match)
        await table.run(change, match, now)
        if before.dead is not None or match.dead is None:
            return match
        (move,) = match.actions(before.version)
        dead = sorted(await self.estimate(match.position))
        await table.run(before.replay, move | {"dead": dead})
        return before

    async def _append(self, table: Table, new: Match) -> bool:
        (action,) = new.actions(new.version - 1)
        entry = Entry(table.id, new.version, json.dumps(action), table.due(new))
        if not await self._scribe.append(entry):
            await self._catch_up(table)
            return False
        table.match = new
        self.changed(table)
        return True

    async def _catch_up(self, table: Table) -> bool:
        def caught_up(match: Match) -> Match:
            for action in self.store.actions(table.id, match.version):
                match.replay(json.loads(action))
            return match

        version = table.match.version
        table.match = await run_sync(caught_up, copy(table.match))
        return table.match.version > version

    def _keep(self, table: Table) -> Table:
        tables = self._tables[table.is_custom]
        table = tables.setdefault(table.id, table)
        if len(tables) > _KEPT[table.is_custom]:
            tables.popitem(last=False)
        return table


def _digest(token: str) -> str:
    # A token is 192 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
