"""The times during which no instance could take a move."""

import asyncio
import time

import sqlalchemy as sa
from anyio.to_thread import run_sync

from .database import Database
from .tables import HEARTBEAT, OUTAGES

_BEAT_SECONDS = 1
_SHORTEST_OUTAGE = 2 * _BEAT_SECONDS
_MOST_KEPT = 100
Outage = tuple[float, float]


class Outages:
    """Every instance notes each second that it is up, so a gap between two notes is an outage.

    It does so even without `are_wanted`. Otherwise, switching that on would show one long gap.
    """

    def __init__(self, database: Database, are_wanted: bool) -> None:
        self._database, self._are_wanted = database, are_wanted
        self._latest: tuple[Outage, ...] = ()
        self._next_beat = 0.0
        self._lock = asyncio.Lock()

    async def latest(self) -> tuple[Outage, ...]:
        """The oldest first. One that has only just ended is among them."""
        if self._are_wanted:
            await self.beat()
        return self._latest

    async def beat(self) -> None:
        if time.time() >= self._next_beat:
            async with self._lock:
                if (now := time.time()) >= self._next_beat:
                    self._latest = await run_sync(self._beat)
                    self._next_beat = now + _BEAT_SECONDS

    def _beat(self) -> tuple[Outage, ...]:
        with self._database.transaction() as connection:
            # An update that changes nothing takes the row's lock in both kinds of database.
            locking = HEARTBEAT.update().values(time=HEARTBEAT.c.time)
            last, now = connection.scalar(locking.returning(HEARTBEAT.c.time)), time.time()
            connection.execute(HEARTBEAT.update().values(time=max(now, last or 0)))
            if not self._are_wanted:
                return ()
            if last is not None and now - last > _SHORTEST_OUTAGE:
                connection.execute(OUTAGES.insert().values(began=last, ended=now))
            newest = sa.select(OUTAGES).order_by(OUTAGES.c.began.desc()).limit(_MOST_KEPT)
            return tuple(sorted((row.began, row.ended) for row in connection.execute(newest)))
