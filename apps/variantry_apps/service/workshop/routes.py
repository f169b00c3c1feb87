"""The page and its files. These routes are outside the API, and may change with the page."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from ..api.context import cached, in_worker, service_of
from ..api.credentials import Reader
from ..api.errors import answer
from ..api.requests import RequestModel, ShortText, Start
from ..matches.secrecy import Caller
from ..settings import MAX_DEFINITION
from . import page_data

_STATIC = Path(__file__).with_name("static")
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
_routes = APIRouter(prefix="/workshop", include_in_schema=False)


class Text(RequestModel):
    definition: str = Field(max_length=MAX_DEFINITION)


class Moves(RequestModel):
    moves: list[ShortText] = Field(max_length=100)


def install(app: FastAPI) -> None:
    # On Windows these come from the registry, which often has text/plain for scripts.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".html": "text/html",
    }.items():
        mimetypes.add_type(kind, suffix)
    app.include_router(_routes)
    app.mount("/workshop/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})


@_routes.get("/gallery")
async def gallery(request: Request) -> Response:
    return await cached(request, page_data.gallery)


@_routes.get("/source")
async def source(request: Request, name: ShortText) -> Response:
    return answer(await in_worker(request, page_data.source, name))


@_routes.get("/file")
async def followed(request: Request) -> Response:
    path = service_of(request).settings.followed
    return answer(path and await in_worker(request, page_data.followed, path))


@_routes.post("/preview")
async def preview(request: Request, body: Start) -> Response:
    return answer(await in_worker(request, page_data.preview, body.model_dump()))


@_routes.post("/problems")
async def problems(request: Request, body: Text) -> Response:
    return answer(await in_worker(request, page_data.problems, body.definition))


@_routes.post("/record")
async def record(request: Request, game: Annotated[int, Query(ge=0)] = 0) -> Response:
    return answer(await in_worker(request, page_data.record, await request.body(), game))


async def _about_match(
    request: Request, id: str, caller: Caller, job: Callable[..., Any], *more: Any
) -> Response:
    matches = service_of(request).matches
    await matches.change(live := await matches.get(id))
    return answer(await live.run(job, live.seats.viewer(caller), *more, in_thread=True))


@_routes.get("/matches/{id}")
async def opening(request: Request, id: str, caller: Reader) -> Response:
    return await _about_match(request, id, caller, page_data.opening)


@_routes.post("/matches/{id}/choices")
async def choices(request: Request, id: str, caller: Reader, body: Moves) -> Response:
    return await _about_match(request, id, caller, page_data.choices, body.moves)


@_routes.get("/matches/{id}/group")
async def group(request: Request, id: str, caller: Reader, cell: ShortText) -> Response:
    return await _about_match(request, id, caller, page_data.group, cell)
