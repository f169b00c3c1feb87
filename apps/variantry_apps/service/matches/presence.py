"""Telling a match under the policy `presence` which of its seats have a stream or a socket."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import anyio
from anyio.abc import TaskGroup
from anyio.to_thread import run_sync
from sqlalchemy.exc import SQLAlchemyError

from variantry import VariantryError

from ..settings import LOG
from ..storage.connections import Connections, Place
from .acting import Command
from .live_match import LiveMatch
from .live_matches import LiveMatches
from .secrecy import Caller

_ROUND_SECONDS = 0.25
_RENEWAL_SECONDS = 1
_KEPT_SECONDS = 4  # so a page that is loaded again has never been away


@dataclass(eq=False)
class _Stream:
    live: LiveMatch
    caller: Caller
    renewed: float = 0
    told_at: int | None = None  # the version at which the match last knew of it

    def is_known(self) -> bool:
        """An instance may have taken the seat to be gone, as when our renewal came late."""
        if self.told_at is not None:
            newer = self.live.log.actions[self.told_at :]
            is_gone = any('"disconnect"' in action for action in newer)
            self.told_at = None if is_gone else self.live.version
        return self.told_at is not None


class Presence:
    def __init__(self, matches: LiveMatches) -> None:
        self._matches, self._connections = matches, Connections(matches.store.database)
        self._streams: set[_Stream] = set()
        self._visits: set[_Stream] = set()
        self._telling: set[Place] = set()  # a slow match must not hold up the renewals

    @contextmanager
    def holding(self, live: LiveMatch, caller: Caller) -> Iterator[None]:
        stream = _Stream(live, caller)
        if caller.token and live.policy.get("presence"):
            self._streams.add(stream)
        try:
            yield
        finally:
            self._streams.discard(stream)

    def visit(self, live: LiveMatch, caller: Caller) -> None:
        """A page that can have no socket stays connected by asking again and again."""
        if caller.token and live.policy.get("presence"):
            self._visits.add(_Stream(live, caller))

    async def run(self, tasks: TaskGroup) -> None:
        while True:
            await anyio.sleep(_ROUND_SECONDS)
            with suppress(SQLAlchemyError):  # which the scheduler logs
                await self._round(tasks, time.time())

    async def _round(self, tasks: TaskGroup, now: float) -> None:
        streams, self._visits = [*self._visits, *self._streams], set()
        held = {
            (stream.live.id, seat): stream
            for stream in streams
            if abs(now - stream.renewed) >= _RENEWAL_SECONDS
            if (seat := stream.live.seats.viewer(stream.caller).seat)  # a token can be replaced
        }
        if held:  # first, so that a seat that a match knows to be here always has an entry
            await run_sync(self._connections.renew, held.keys(), now + _KEPT_SECONDS)
        for stream in held.values():
            stream.renewed = now
        news: dict[Place, _Stream | None] = dict.fromkeys(
            await run_sync(self._connections.lapsed, now)
        )
        news |= {place: stream for place, stream in held.items() if not stream.is_known()}
        for place in news.keys() - self._telling:
            self._telling.add(place)
            tasks.start_soon(self._tell, place, news[place], now)

    async def _tell(self, place: Place, stream: _Stream | None, now: float) -> None:
        id, seat = place
        command = Command("connect" if stream else "disconnect", {"seat": seat})
        try:
            with suppress(VariantryError):  # it has been deleted, or cannot be played for now
                live = stream.live if stream else await self._matches.get(id)
                version = (await self._matches.change(live, command)).view["version"]
                if stream:
                    stream.told_at = version
            if stream is None:
                await run_sync(self._connections.remove, place, now)
        except SQLAlchemyError:
            pass  # a later round tries again
        except Exception:
            LOG.exception("match %s could not be told of a connection", id)
        finally:
            self._telling.remove(place)
