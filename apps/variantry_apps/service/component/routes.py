"""The routes that only the component uses. They are outside the API, and may change with it."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from anyio.to_thread import run_sync
from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import Field, NonNegativeInt

import variantry

from ..api.context import in_worker, service_of, with_etag
from ..api.credentials import Reader
from ..api.errors import answer
from ..api.requests import RequestModel, ShortText
from ..matches.events import events_after
from ..matches.secrecy import Caller
from ..plain_json import to_json
from . import match_data
from .files import Files

routes = APIRouter(prefix="/component", include_in_schema=False)


class Moves(RequestModel):
    moves: list[ShortText] = Field(max_length=100)


def install(app: FastAPI) -> None:
    app.include_router(routes)
    app.mount("/component/static", Files(str(__package__), "static"))


@routes.get("/words")
async def words(request: Request, wanted: str = "") -> Response:
    """The best of the `wanted` languages, with the translation of each English text."""
    body = await run_sync(_words, variantry.best_language(wanted))
    return with_etag(request, Response(body, media_type="application/json"))


@cache
def _words(language: str) -> str:
    known = variantry.languages()
    return to_json(
        {"language": language, "languages": known, "catalogue": variantry.catalogue(language)}
    )


async def _about_match(
    request: Request, id: str, caller: Caller, job: Callable[..., Any], *more: Any
) -> Response:
    live = await service_of(request).matches.up_to_date(id)
    return answer(await live.run(job, live.seats.viewer(caller), *more, in_thread=True))


@routes.get("/matches/{id}")
async def opening(request: Request, id: str, caller: Reader) -> Response:
    return await _about_match(request, id, caller, match_data.opening)


@routes.get("/matches/{id}/rules")
async def rules(request: Request, id: str) -> Response:
    """Anybody may ask, and drawing takes long, so it must not hold up the moves."""
    live = await service_of(request).matches.up_to_date(id)
    return answer(await in_worker(request, match_data.rules, live.log.opening))


@routes.get("/matches/{id}/events")
async def events(
    request: Request, id: str, caller: Reader, since: NonNegativeInt, time: int, is_here: bool
) -> Response:
    """The next few events, for a page that has no socket. Its user may be looking elsewhere.

    It is null if the action that the page last heard of, at that `time`, was lost in a restore.
    """
    service = service_of(request)
    live = await service.matches.up_to_date(id)
    if is_here:
        service.scheduler.presence.visit(live, caller)
    if since > live.version or (since and json.loads(live.log.actions[since - 1])["time"] != time):
        return answer(None)
    if since == live.version:
        return answer([])
    viewer = live.seats.viewer(caller)
    return answer(await live.run(events_after, since, viewer, None, in_thread=True))


@routes.post("/matches/{id}/choices")
async def choices(request: Request, id: str, caller: Reader, body: Moves) -> Response:
    return await _about_match(request, id, caller, match_data.choices, body.moves)


@routes.get("/matches/{id}/group")
async def group(request: Request, id: str, caller: Reader, cell: ShortText) -> Response:
    return await _about_match(request, id, caller, match_data.group, cell)
