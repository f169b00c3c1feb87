"""What the service does unasked: waking streams, dropping flags and playing its bots' seats."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import anyio
from anyio.abc import TaskGroup
from anyio.to_thread import run_sync

from variantry import Match, Position, Refused

from ..api.errors import LOG
from ..api.limits import Quota
from ..settings import JOB_SECONDS, MAX_STREAMS, Settings
from ..storage.store import Store
from ..workers import jobs
from ..workers.pool import Workers
from . import bot_seat
from .live_matches import Change, Hall, Table

_POLL_SECONDS = 0.1
_MOST_AT_ONCE = 200


class Watcher:
    def __init__(self, version: int) -> None:
        self.version = version
        self.news = asyncio.Event()


class Steward:
    """Instances learn of each other's actions by asking the database, so none can be missed."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self.workers = Workers(settings.plugins)
        self.hall = Hall(store, self._estimate, self._changed)
        self.streams = Quota(MAX_STREAMS, "streams")
        self.watchers: dict[str, set[Watcher]] = {}
        self.attending = 0
        self.nudge = asyncio.Event()

    @contextmanager
    def watch(self, id: str, version: int) -> Iterator[Watcher]:
        self.watchers.setdefault(id, set()).add(watcher := Watcher(version))
        try:
            yield watcher
        finally:
            self.watchers[id].remove(watcher)
            if not self.watchers[id]:
                del self.watchers[id]

    async def run(self, tasks: TaskGroup) -> None:
        while True:
            pause = _POLL_SECONDS
            try:
                await self._look_around(tasks)
            except Exception as error:
                LOG.error("the database failed: %s", getattr(error, "orig", error))
                pause = 1
            with anyio.move_on_after(pause):
                await self.nudge.wait()
            self.nudge.clear()

    async def _look_around(self, tasks: TaskGroup) -> None:
        if self.watchers:
            for id, version in (await run_sync(self.store.versions, list(self.watchers))).items():
                self._wake(id, version)
        room = _MOST_AT_ONCE - self.attending
        for id in await run_sync(self.store.take_due, time.time(), JOB_SECONDS, max(1, room)):
            self.attending += 1
            tasks.start_soon(self._attend, id)

    async def _attend(self, id: str) -> None:
        try:
            table, match = await self.hall.current(id)
            if seat := table.waiting_bot(match):
                change = await bot_seat.decide(self.workers, table, match, seat)
                with suppress(Refused):  # its time ran out, or the other side resigned
                    await self.hall.change(table, partial(_unless_overtaken, change, match.version))
            else:
                await run_sync(self.store.set_due, id, match.version, match.deadline)
        except Exception:
            LOG.exception("match %s could not be attended to", id)
        finally:
            self.attending -= 1
            self.nudge.set()

    def _wake(self, id: str, version: int) -> None:
        for watcher in self.watchers.get(id, ()):
            if version > watcher.version:
                watcher.news.set()

    def _changed(self, table: Table) -> None:
        self._wake(table.id, table.match.version)
        if table.waiting_bot(table.match):
            self.nudge.set()

    async def _estimate(self, position: Position) -> set[str]:
        with suppress(Refused):  # the players can mark the dead themselves
            return await self.workers.run(
                None, jobs.estimate_dead, position.variant, position.fen()
            )
        return set()


def _unless_overtaken(change: Change, version: int, match: Match, now: float) -> None:
    """Whatever came between has made the match fall due again."""
    if match.version == version:
        change(match, now)
