"""The page and its files. These routes are outside the API, and may change with the page."""

from pathlib import Path
from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from variantry import Refused
from variantry_plugins.views import move_view
from variantry_plugins.views.positions import count_view

from ..api.context import cached, in_worker, service_of
from ..api.errors import answer
from ..api.models import RequestModel, ShortText, Start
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


@_routes.get("/matches/{id}")
async def opening(request: Request, id: str) -> Response:
    _, match = await service_of(request).matches.current(id)
    return answer(await in_worker(request, page_data.opening, match.position))


@_routes.post("/matches/{id}/choices")
async def choices(request: Request, id: str, body: Moves) -> Response:
    """What each of several moves would do."""
    _, match = await service_of(request).matches.current(id)
    return answer(await run_sync(lambda: [move_view(match.position, m) for m in body.moves]))


@_routes.get("/matches/{id}/group")
async def group(request: Request, id: str, cell: ShortText) -> Response:
    """The cells that are marked dead along with this one."""
    _, match = await service_of(request).matches.current(id)
    if match.dead is None:
        raise Refused("not_counting", "play has not stopped for a count")
    return answer((await run_sync(count_view, match.position, [cell]))["dead"])
