"""What the service does by itself: it wakes streams, ends matches on time, and plays its bots."""

import asyncio
import time
from contextlib import suppress
from functools import partial

import anyio
from anyio.abc import TaskGroup
from anyio.to_thread import run_sync

from variantry import Match, Position, Refused

from ..settings import JOB_SECONDS, LOG
from ..storage.store import Store
from ..workers import jobs
from ..workers.pool import Workers
from . import bot_seat
from .live_match import LiveMatch
from .live_matches import Change, LiveMatches
from .watchers import Watchers

_POLL_SECONDS = 0.1
_MOST_AT_ONCE = 200


class Scheduler:
    """Instances learn of each other's actions by asking the database, so none can be missed."""

    def __init__(self, store: Store, workers: Workers, watchers: Watchers) -> None:
        self.store, self.workers, self.watchers = store, workers, watchers
        self.matches = LiveMatches(store, self._estimate, self._changed)
        self.running = 0
        self.has_work = asyncio.Event()

    async def run(self, tasks: TaskGroup) -> None:
        while True:
            pause = _POLL_SECONDS
            try:
                await self._poll(tasks)
            except Exception as error:
                LOG.error("the database failed: %s", getattr(error, "orig", error))
                pause = 1
            with anyio.move_on_after(pause):
                await self.has_work.wait()
            self.has_work.clear()

    async def _poll(self, tasks: TaskGroup) -> None:
        if ids := self.watchers.match_ids():
            for id, version in (await run_sync(self.store.versions, ids)).items():
                self.watchers.wake(id, version)
        room = _MOST_AT_ONCE - self.running
        for id in await run_sync(self.store.take_due, time.time(), JOB_SECONDS, max(1, room)):
            self.running += 1
            tasks.start_soon(self._handle_due, id)

    async def _handle_due(self, id: str) -> None:
        try:
            live, match = await self.matches.current(id)
            if seat := live.waiting_bot(match):
                change = await bot_seat.decide(self.workers, live, match, seat)
                with suppress(Refused):  # its time ran out, or the other side resigned
                    await self.matches.change(live, partial(_unless_changed, change, match.version))
            else:
                await run_sync(self.store.set_due, id, match.version, match.deadline)
        except Exception:
            LOG.exception("match %s failed when it fell due", id)
        finally:
            self.running -= 1
            self.has_work.set()

    def _changed(self, live: LiveMatch) -> None:
        self.watchers.wake(live.id, live.match.version)
        if live.waiting_bot(live.match):
            self.has_work.set()

    async def _estimate(self, position: Position) -> set[str]:
        with suppress(Refused):  # the players can mark the dead themselves
            return await self.workers.run(
                None, jobs.estimate_dead, position.variant, position.fen()
            )
        return set()


def _unless_changed(change: Change, version: int, match: Match, now: float) -> None:
    """If another action came first, that has made the match fall due again."""
    if match.version == version:
        change(match, now)
