"""A match's events, for each way of sending them."""

import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import NamedTuple

import anyio
from sqlalchemy.exc import SQLAlchemyError

from variantry import VariantryError

from ...support.language import spoken
from ..plain_json import to_json
from .live_match import LiveMatch
from .patches import Patcher
from .replay import Data, Replayed
from .scheduler import Scheduler
from .secrecy import Caller, Viewer
from .showing import require_notation

_KEEP_ALIVE_SECONDS = 15
_MOST_IN_A_PIECE = 32
_PIECE_SECONDS = 0.05


class Event(NamedTuple):
    id: int
    json: str


class Wishes(NamedTuple):
    """What a client has asked of its stream."""

    since: int
    notation: str | None
    patches: bool


async def checked_wishes(
    live: LiveMatch, since: int, notation: str | None, patches: bool
) -> Wishes:
    """Raises VariantryError, which a stream that has begun could no longer report."""
    if notation is not None:
        await live.run(require_notation, notation)
    if since > live.version:  # after a restore. To wait for that version would lose on time.
        since = max(0, live.version - 1)
    return Wishes(since, notation, patches)


async def follow(
    scheduler: Scheduler, live: LiveMatch, caller: Caller, wishes: Wishes
) -> AsyncGenerator[list[Event]]:
    """The events after `wishes.since`, a few at a time. An empty list says that we are still here.

    It ends with the game, when the service stops, or when the match cannot be shown.
    """
    patcher = Patcher() if wishes.patches else None
    matches, watchers = scheduler.matches, scheduler.watchers
    with watchers.watch(live.id, wishes.since) as watcher, scheduler.presence.holding(live, caller):
        while not watchers.is_closed:
            watcher.news.clear()
            if live.version <= watcher.version:  # it was another instance that acted, if any
                try:
                    with suppress(SQLAlchemyError):  # the scheduler wakes us when it is back
                        await matches.refresh(live)
                except VariantryError:  # it has been deleted
                    return
                yield []
            while watcher.version < live.version:
                is_long = watcher.version + 1 < live.version
                viewer = live.seats.viewer(caller)  # the token may have been replaced by now
                try:
                    piece = await live.run(
                        events_after, watcher.version, viewer, wishes.notation, in_thread=is_long
                    )
                except VariantryError:
                    return  # the client connects again, and is then told the reason
                watcher.version += len(piece)
                piece = spoken(piece)
                events = map(patcher.shortened, piece) if patcher else piece
                yield [Event(event["version"], to_json(event)) for event in events]
            if live.log.ending:
                return
            with anyio.move_on_after(_KEEP_ALIVE_SECONDS):
                await watcher.news.wait()


def events_after(latest: Replayed, since: int, viewer: Viewer, notation: str | None) -> list[Data]:
    """The next few events. A long match is never in memory as one text."""
    piece, stop, viewer = [], time.monotonic() + _PIECE_SECONDS, viewer.of(latest.match)
    for match in latest.match.history(since, _MOST_IN_A_PIECE):
        before = match.version - 1
        (action,) = (
            match.actions(before) if viewer.sees_all else match.actions_seen_by(viewer.seat, before)
        )
        if match.version == latest.match.version:
            view = latest.view_at(time.time(), viewer, notation)
        else:
            view = latest.later(match).view(viewer, notation)
        piece.append({"action": action} | view)
        if time.monotonic() > stop:
            break
    return piece
