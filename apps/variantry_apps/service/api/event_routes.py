"""The stream of a match's events."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any

import anyio
from fastapi import Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy.exc import SQLAlchemyError

from variantry import VariantryError

from ..matches.replay import Replayed
from ..plain_json import to_json
from .context import router, service_of
from .limits import client_of

routes = router("/v1/matches", "matches")
_KEEP_ALIVE_SECONDS = 15
_MOST_IN_A_PIECE = 32
_PIECE_SECONDS = 0.05
_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/event-stream": {}}},
    204: {"description": "The game is over, and there is nothing more to tell."},
}


@routes.get("/{id}/events", response_class=Response, responses=_RESPONSES)
async def events(
    request: Request,
    id: str,
    since: Annotated[int, Query(ge=0, le=10**9)] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=10**9)] = None,
) -> Response:
    """One event for each action since that version: the `action`, and the match after it.

    The stream ends with the game.
    """
    service, client = service_of(request), client_of(request.scope)
    since = since if last_event_id is None else last_event_id
    service.streams.require_room(client)
    live = await service.matches.get(id)
    await service.matches.change(live)
    if live.log.ending and since >= live.version:
        return Response(status_code=204)

    async def stream() -> AsyncIterator[str]:
        with service.streams.one(client), service.watchers.watch(id, since) as watcher:
            yield "retry: 1000\n\n"
            while True:
                watcher.news.clear()
                if live.version <= watcher.version:  # it was another instance that acted, if any
                    with suppress(SQLAlchemyError):  # the scheduler wakes us when it is back
                        await service.matches.refresh(live)
                    yield ":\n\n"
                while watcher.version < live.version:
                    is_long = watcher.version + 1 < live.version
                    try:
                        piece = await live.run(_piece, watcher.version, in_thread=is_long)
                    except VariantryError:
                        return  # the client connects again, and is then told the reason
                    watcher.version += len(piece)
                    yield "".join(piece)
                if live.log.ending:
                    return
                with anyio.move_on_after(_KEEP_ALIVE_SECONDS):
                    await watcher.news.wait()

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(stream(), media_type="text/event-stream", headers=headers)


def _piece(latest: Replayed, since: int) -> list[str]:
    """The next few events. A long match is never in memory as one text."""
    piece, stop = [], time.monotonic() + _PIECE_SECONDS
    for match in latest.match.history(since, _MOST_IN_A_PIECE):
        (action,) = match.actions(match.version - 1)
        is_latest = match.version == latest.match.version
        view = latest.view_at(time.time()) if is_latest else latest.later(match).view
        piece.append(f"id: {match.version}\ndata: {to_json({'action': action} | view)}\n\n")
        if time.monotonic() > stop:
            break
    return piece
