"""What the service does by itself: it wakes streams, ends matches on time, and plays its bots."""

import asyncio
import time
from contextlib import suppress

import anyio
from anyio.abc import TaskGroup
from anyio.lowlevel import checkpoint
from anyio.to_thread import run_sync
from sqlalchemy.exc import SQLAlchemyError

from variantry import Refused, VariantryError

from ..logs import MATCH_ID
from ..settings import JOB_SECONDS, LOG
from ..storage.outages import Outages
from ..storage.store import Store
from ..workers.pool import Pools
from . import bot_seat
from .acting import BotMove, Command
from .live_match import LiveMatch
from .live_matches import LiveMatches
from .presence import Presence
from .watchers import Watchers

_POLL_SECONDS = 0.1
_MOST_AT_ONCE = 200
_LONGEST_POLL = 5
_LONGEST_JAM = 60


class Scheduler:
    """Instances learn of each other's actions by asking the database, so none can be missed."""

    def __init__(self, store: Store, pools: Pools, outages: Outages, watchers: Watchers) -> None:
        self.store, self.pools, self.outages, self.watchers = store, pools, outages, watchers
        self.matches = LiveMatches(store, pools, outages, self._changed)
        self.presence = Presence(self.matches)
        self.has_upgraded = asyncio.Event()
        self._has_work = asyncio.Event()
        self._due_again: dict[str, bool] = {}  # for each match that is being handled
        self._last_poll = self._last_progress = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return time.monotonic() - self._last_poll

    @property
    def is_stuck(self) -> bool:
        return self.idle_seconds > _LONGEST_POLL

    @property
    def is_jammed(self) -> bool:
        """A match that fails is no jam, or one missing plugin would take every instance away."""
        return bool(self._due_again) and time.monotonic() - self._last_progress > _LONGEST_JAM

    async def run(self, tasks: TaskGroup) -> None:
        tasks.start_soon(self._upgrade_old_matches)
        tasks.start_soon(self.matches.backlog.run)
        tasks.start_soon(self.presence.run, tasks)
        while True:
            pause = _POLL_SECONDS
            try:
                await self._poll(tasks)
                self._last_poll = time.monotonic()
            except Exception as error:
                LOG.error("the database failed: %s", getattr(error, "orig", error))
                pause = 1
            with anyio.move_on_after(pause):
                await self._has_work.wait()
            self._has_work.clear()

    async def _upgrade_old_matches(self) -> None:
        """Replay each match of format 1 once, which stores its status and any result."""
        while not self.has_upgraded.is_set():
            try:
                for id in await run_sync(self.store.without_status):
                    try:
                        await self.matches.up_to_date(id)
                    except VariantryError as error:
                        LOG.error("match %s will be upgraded at a later start: %s", id, error)
                self.has_upgraded.set()
            except SQLAlchemyError:
                await anyio.sleep(1)

    async def _poll(self, tasks: TaskGroup) -> None:
        if self.watchers.is_closed:  # nobody can move here any more, so we count as down
            return
        await self.outages.beat(time.time())
        if ids := self.watchers.match_ids():
            for id, version in (await run_sync(self.store.versions, ids)).items():
                self.watchers.wake(id, version)
        for id in await run_sync(self.store.take_due, time.time(), JOB_SECONDS, _MOST_AT_ONCE):
            if not self._due_again:
                self._last_progress = time.monotonic()
            if id not in self._due_again:
                tasks.start_soon(self._handle_due, id)
            self._due_again[id] = True

    async def _handle_due(self, id: str) -> None:
        MATCH_ID.set(id)
        try:
            while self._due_again[id]:
                self._due_again[id] = False
                await self._handle_once(await self.matches.get(id))
                self._last_progress = time.monotonic()
        except (SQLAlchemyError, VariantryError) as error:
            LOG.error("match %s will be tried again: %s", id, getattr(error, "orig", error))
        except Exception:
            LOG.exception("match %s failed when it fell due", id)
        finally:
            del self._due_again[id]
            self._last_progress = time.monotonic()

    async def _handle_once(self, live: LiveMatch) -> None:
        try:
            result = await self.matches.change(live)
        except Refused as error:
            if error.code == "bad_match":  # as when a plugin is missing, so nobody could move
                await run_sync(self.store.set_stalled, live.id, live.version)
            raise
        step = await live.run(bot_seat.next_step, live.seats.bots) if live.seats.bots else None
        if step is None:
            await run_sync(self.store.set_due, live.id, result.view["version"], result.due)
            return
        if isinstance(step, bot_seat.Turn):
            if live.version == result.view["version"]:
                chosen = await self._think(live, step)
                await self._answer_offers(live)
                await self.matches.change(live, chosen)
            return
        with suppress(Refused):  # another action came first, and has made the match due again
            await self.matches.change(live, step)

    async def _answer_offers(self, live: LiveMatch) -> None:
        """Those that came while a bot was thinking, so that it need not think again."""
        with suppress(Refused):
            while isinstance(step := await live.run(bot_seat.next_step, live.seats.bots), Command):
                await self.matches.change(live, step)

    async def _think(self, live: LiveMatch, turn: bot_seat.Turn) -> BotMove:
        """If an engine fails, our own bot moves. If that fails, any move is better than none."""
        bot = live.seats.bots[turn.fallback.seat]
        for player in dict.fromkeys([bot.get("player", "builtin"), "builtin"]):
            try:
                return await live.run_in(
                    self.pools.bots, bot_seat.think, turn, bot["level"], player
                )
            except (VariantryError, RuntimeError) as error:  # the second is any fault in a worker
                await checkpoint()  # if the service is stopping, that is why the worker has gone
                LOG.warning("match %s: %s did not move: %s", live.id, player, error)
        return turn.fallback

    def _changed(self, id: str, version: int, due: float | None) -> None:
        self.watchers.wake(id, version)
        if due == 0:
            self._has_work.set()
