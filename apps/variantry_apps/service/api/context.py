"""What the routes share."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from ..matches.scheduler import Steward
from .errors import answer
from .limits import client_of
from .models import Refusal

T = TypeVar("T")


def router(prefix: str, tag: str) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": "Refused."} for status in ("4XX", 422, 503)
    }
    return APIRouter(prefix=prefix, tags=[tag], responses=refusals)


def steward_of(request: Request) -> Steward:
    steward: Steward = request.app.state.steward
    return steward


async def in_worker(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    return await steward_of(request).workers.run(client_of(request.scope), job, *arguments)


async def kept(request: Request, job: Callable[[], object]) -> Response:
    """The answer of a job that only depends on what is installed, so is worked out once."""
    state = request.app.state
    async with state.keeping:
        if job not in state.kept:
            state.kept[job] = answer(await steward_of(request).workers.run(None, job)).body
    return Response(state.kept[job], media_type="application/json")
