"""The live matches. The database decides every race; what is kept here only saves replaying."""

import asyncio
import json
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

import anyio
from anyio.to_thread import run_sync
from sqlalchemy.exc import SQLAlchemyError

from variantry import Refused, VariantryError, say

from ..metrics import ACTIONS, ENDINGS
from ..settings import LOG
from ..storage.backlog import Backlog
from ..storage.batch_writer import BatchWriter
from ..storage.database import Unconfirmed
from ..storage.outages import Outage, Outages
from ..storage.store import DRAFT, Entry, Store, confirmed, no_such_match
from ..workers.pool import Pools
from .acting import BotMove, Command, Result, act
from .live_match import LiveMatch
from .replay import MatchLog
from .seats import Seats
from .secrecy import Caller

_MOST_CACHED = 2_000
_RUNNING = ("playing", "counting")
_STRANGER = Caller()
_UNCONFIRMED = say(
    "the service cannot tell if this was stored; read the match before you send it again, or "
    "send its version with each action"
)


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
        self.backlog = Backlog(store.database)
        self._writer = BatchWriter(store)
        self._beginning: set[asyncio.Task[None]] = set()
        self._cached: OrderedDict[str, LiveMatch] = OrderedDict()

    async def get(self, id: str) -> LiveMatch:
        """It may be behind the database."""
        if id in self._cached:
            self._cached.move_to_end(id)
            return self._cached[id]
        row = await run_sync(self.store.opening, id) if re.fullmatch("[0-9a-f]{24}", id) else None
        if row is None:
            raise no_such_match()
        live = self.new(id, row[0], json.loads(row[1]))
        await self._catch_up(live)
        return self.keep(live)

    async def up_to_date(self, id: str) -> LiveMatch:
        """With what other instances have stored, and whatever the time has brought."""
        await self.change(live := await self.get(id))
        return live

    def new(self, id: str, opening: str, tags: dict[str, str]) -> LiveMatch:
        saved = json.loads(opening)
        is_custom, policy = saved["variant"] == "custom", saved.get("policy", {})
        return LiveMatch(self.pools, MatchLog(id, opening), is_custom, tags, policy)

    def keep(self, live: LiveMatch) -> LiveMatch:
        live = self._cached.setdefault(live.id, live)
        if len(self._cached) > _MOST_CACHED:
            self._cached.popitem(last=False)
        return live

    async def refresh(self, live: LiveMatch) -> None:
        """Read what other instances have stored. No rule runs."""
        async with live.lock:
            await self._catch_up(live)

    async def delete(self, id: str, paid: int) -> None:
        """`paid` is the place in the list of ended matches up to which stakes have been paid."""
        await self.refresh(live := await self.get(id))
        if live.log.ending is None:
            raise Refused("not_ended", "only a match that has ended can be deleted")
        has_stake = json.loads(live.log.ending).get("settlement")
        if has_stake and (await run_sync(self.store.end_number, id) or 0) > paid:
            reason = "this match has a stake; send as paid the `next` up to which you have paid out"
            raise Refused("not_paid", reason)
        await run_sync(self.store.delete, id)
        self._cached.pop(id, None)
        LOG.info("match %s was deleted", id)

    async def change(
        self, live: LiveMatch, command: Command | BotMove | None = None, caller: Caller = _STRANGER
    ) -> Result:
        """The match once the command is stored, as the caller may see it. Raises Refused.

        If the caller has a token, the command is that of its seat. With no command, this only
        brings the match up to date, and ends it on time if that is due. A roll that was not stored
        is never shown, so nobody gains by making this fail.
        """
        now = time.time()  # a move is timed by when it came, not by how long it waited here
        with self.backlog.holding(live.id, round(now, 3)) if command else nullcontext():
            async with live.lock:
                return await self._change(live, command, caller, now)

    async def pause_all(self) -> None:
        """No match is charged for the time that this takes, or for an outage before it."""
        rows = await run_sync(self.store.unfinished, ())
        now, running = time.time(), [row.id for row in rows if row.status in _RUNNING]
        lost = await self.outages.charged_until(now)
        for id in running:
            try:
                await self._change(await self.get(id), Command("pause", {}), _STRANGER, now, lost)
            except VariantryError as error:
                LOG.error("match %s could not be paused: %s", id, error)
        LOG.warning("%d matches stay paused until you unpause or adjudicate them", len(running))

    async def _change(
        self,
        live: LiveMatch,
        command: Command | BotMove | None,
        caller: Caller,
        now: float,
        lost: Sequence[Outage] = (),
    ) -> Result:
        if live.is_stalled:  # which another instance may have ended, without an action
            await self._catch_up(live)
        while True:
            outages = (*await self.outages.until(now), *lost)
            if live.is_stalled:  # nobody knows since when, so the whole turn is given back
                outages = ((0, max([now, *(ended for _, ended in outages[-1:])])),)
            can_be_abandoned = live.policy.get("abandon_after")
            charged = await self.outages.charged_until(now) if can_be_abandoned else ()
            try:
                viewer, bots = live.seats.viewer(caller), tuple(live.seats.bots)
                if caller.token is not None and isinstance(command, Command):
                    command = _for_seat(command, viewer.seat)
                result = await live.run(act, command, now, bots, outages, viewer, charged)
            except VariantryError:
                if await self._catch_up(live):
                    continue
                raise
            if result.passed is not None:
                found = await self._wait_for_others(live, result.passed)
                if found is not None:
                    lost = found
                    continue
            if result.actions or not (live.log.ending or result.view["status"] == live.status):
                is_stored = await self._store(
                    live, result, command if caller != _STRANGER else None
                )
                if is_stored and result.is_done:
                    return result
            elif not await self._catch_up(live):
                return result

    async def _wait_for_others(self, live: LiveMatch, deadline: float) -> list[Outage] | None:
        """Wait for any action that came to another instance in time. None if the deadline stands.

        If such an action was lost with its instance, the time since it came is an outage.
        """
        while True:
            may_come, lost = await self.backlog.elsewhere(live.id, deadline)
            if not may_come:
                break
            if await self._catch_up(live):
                return []
            await anyio.sleep(0.05)
        last = json.loads(live.log.actions[-1])["time"] / 1000 if lost and live.version else 0
        return [(came, time.time()) for came in sorted(lost) if came > last][:1] or None

    async def begin(self, live: LiveMatch) -> None:
        """Let a draft's clock run, just before its tokens are sent.

        This never fails or takes long, since a match that may have begun must reach its owner.
        """
        task = asyncio.create_task(self._begin(live))
        self._beginning.add(task)
        task.add_done_callback(self._beginning.remove)
        with suppress(asyncio.CancelledError):  # the service is stopping
            await asyncio.wait([task], timeout=2)

    async def _begin(self, live: LiveMatch) -> None:
        """If this is cut short, the first request that names the match begins it."""
        with suppress(VariantryError):  # which that request will be told
            while live.status == DRAFT:
                try:
                    await self.change(live)
                except SQLAlchemyError:
                    await anyio.sleep(1)

    async def new_tokens(
        self, live: LiveMatch, seats: Iterable[str], *, keep_old: bool
    ) -> dict[str, str]:
        async with live.lock:
            while True:
                new, tokens = live.seats.with_new_tokens(seats, keep_old=keep_old)
                seats_json = new.to_json()
                stored = live.id, live.seats_version, seats_json

                async def is_there(seats_json: str = seats_json) -> bool:
                    news = await run_sync(self.store.news, live.id, live.version)
                    return news.seats == seats_json

                if await confirmed(partial(run_sync, self.store.replace_seats, *stored), is_there):
                    live.seats, live.seats_version = new, live.seats_version + 1
                    return tokens
                await self._catch_up(live)

    async def _store(
        self, live: LiveMatch, result: Result, request: Command | BotMove | None
    ) -> bool:
        """False if something else came first, which has then been read."""
        # What had ended in format 1 was paid before there was a list. It had nothing due then.
        is_old_ending = live.status is None and result.ending and not result.actions
        is_listed = not is_old_ending or await run_sync(self.store.has_due, live.id)
        head = result.due, result.view["status"], result.ending, is_listed
        entry = Entry(live.id, live.version, live.seats_version, result.actions, *head)

        async def is_there() -> bool:
            news = await run_sync(self.store.news, live.id, entry.version)
            return bool(entry.actions) and news.actions[: len(entry.actions)] == [*entry.actions]

        try:
            is_stored = await confirmed(partial(self._writer.append, entry), is_there)
        except (Unconfirmed, asyncio.CancelledError):  # the second if the service is stopping
            if isinstance(request, Command) and result.is_done and not request.is_repeatable:
                raise Refused("unconfirmed", _UNCONFIRMED) from None
            raise
        if not is_stored:
            await self._catch_up(live)
            return False
        live.log = MatchLog(
            live.id, live.log.opening, live.log.actions + result.actions, result.ending
        )
        _note(live, result)
        live.status, live.is_stalled = entry.status, False
        self.changed(live.id, live.version, entry.due)
        return True

    async def _catch_up(self, live: LiveMatch) -> bool:
        """Whether there was anything new."""
        try:
            news = await run_sync(self.store.news, live.id, live.version)
        except Refused:  # it has been deleted
            self._cached.pop(live.id, None)
            raise
        known = live.seats_version, live.status, live.is_stalled
        if not news.actions and (news.seats_version, news.status, news.is_stalled) == known:
            return False
        actions = live.log.actions + tuple(news.actions)
        live.log = MatchLog(live.id, live.log.opening, actions, news.ending, news.status is None)
        live.seats, live.seats_version = Seats.from_json(news.seats), news.seats_version
        live.status, live.is_stalled = news.status, news.is_stalled
        return True


def _note(live: LiveMatch, stored: Result) -> None:
    ACTIONS.inc(len(stored.actions))
    if live.status == DRAFT:
        LOG.info("match %s began: %s", live.id, stored.view["variant"])
    if stored.ending:
        ENDINGS.inc()
        outcome = stored.view["outcome"]
        winners = ", ".join(outcome["winners"]) or "nobody"
        LOG.info("match %s ended: %s, won by %s", live.id, outcome["reason"], winners)


def _for_seat(command: Command, seat: str | None) -> Command:
    if seat is None:
        raise Refused("bad_token", say("that token holds no seat in this match"))
    return replace(command, arguments={**command.arguments, "seat": seat})
