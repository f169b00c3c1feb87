"""The routes that only the page uses. They are outside the API, and may change with the page."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from variantry import Refused
from variantry_plugins.conditions.inspecting import usual_names

from ...support.language import spoken
from ..api.context import cached, in_worker, service_of
from ..api.credentials import require_operator_if_any
from ..api.errors import answer
from ..api.limits import client_of
from ..api.requests import Count, Options, RequestModel, Rules, ShortText, Start
from ..plain_json import to_json
from ..settings import MAX_DEFINITION, MAX_PLAYTEST_GAMES
from . import condition_parts, definitions, editor_keys, gallery, previews, records, starts
from .playtests import Playtests

routes = APIRouter(prefix="/workshop", include_in_schema=False)


class Text(RequestModel):
    definition: str = Field(max_length=MAX_DEFINITION)


class Chosen(RequestModel):
    options: Options


class Cursor(Start):
    condition: str = Field(max_length=MAX_DEFINITION)
    cursor: Count
    move: ShortText = ""


class Arrangement(Text):
    pieces: dict[ShortText, ShortText]
    turn: ShortText
    reserve: str = Field(max_length=MAX_DEFINITION)
    rest: str = Field(max_length=MAX_DEFINITION)


class Playtest(Rules):
    games: int = Field(ge=1, le=MAX_PLAYTEST_GAMES)
    level: int = Field(ge=1, le=5)


@routes.get("/gallery")
async def cards(request: Request) -> Response:
    return await cached(request, gallery.cards)


@routes.get("/picture")
async def picture(request: Request, name: ShortText) -> Response:
    svg = json.loads(bytes((await cached(request, gallery.picture, name)).body))
    headers = {"Content-Security-Policy": "default-src 'none'"}
    return Response(svg, headers=headers, media_type="image/svg+xml")


@routes.get("/keys")
async def keys(request: Request) -> Response:
    return await cached(request, editor_keys.key_tree)


@routes.get("/terms")
async def terms(request: Request) -> Response:
    return await cached(request, usual_names)


@routes.get("/source")
async def source(request: Request, name: ShortText) -> Response:
    return answer(await in_worker(request, definitions.source, name))


@routes.get("/file")
async def followed(request: Request) -> Response:
    path = service_of(request).settings.followed
    return answer(path and await in_worker(request, definitions.followed, path))


@routes.post("/file/resolved")
async def resolved(request: Request, body: Chosen) -> Response:
    if (path := service_of(request).settings.followed) is None:
        raise Refused("not_found", "the service follows no file")
    return answer(await in_worker(request, definitions.resolved, path, body.options))


@routes.post("/preview")
async def preview(request: Request, body: Start) -> Response:
    return answer(await in_worker(request, previews.preview, body.model_dump()))


@routes.post("/problems")
async def problems(request: Request, body: Text) -> Response:
    return answer(await in_worker(request, definitions.problems, body.definition))


@routes.post("/setup")
async def setup(request: Request, body: Text) -> Response:
    return answer(await in_worker(request, starts.opened, body.definition))


@routes.post("/start")
async def start(request: Request, body: Arrangement) -> Response:
    return answer(await in_worker(request, starts.written, body.model_dump()))


@routes.post("/condition")
async def condition(request: Request, body: Cursor) -> Response:
    return answer(await in_worker(request, condition_parts.value, body.model_dump()))


@routes.post("/record")
async def record(request: Request, game: Annotated[int | None, Query(ge=0)] = None) -> Response:
    return answer(await in_worker(request, records.opened, await request.body(), game))


@routes.post("/playtest", dependencies=[Depends(require_operator_if_any)])
async def playtest(request: Request, body: Playtest) -> Response:
    """A line of JSON for each message. The playtest is cancelled when the client goes."""
    playtests: Playtests = request.app.state.playtests

    async def lines() -> AsyncIterator[str]:
        async with aclosing(playtests.run(client_of(request.scope), body.model_dump())) as messages:
            async for message in messages:
                if service_of(request).watchers.is_closed:
                    return
                yield to_json(spoken(message)) + "\n"

    # Compression would hold the lines back.
    headers = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}
    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=headers)
