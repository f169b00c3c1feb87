"""What the routes share."""

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from fastapi import APIRouter, Request, Response

from ..matches.scheduler import Scheduler
from ..matches.watchers import Watchers
from ..settings import MAX_STREAMS, Settings
from ..storage.store import Store
from ..workers.pool import Workers
from ..workers.quota import Quota
from .errors import answer
from .limits import client_of
from .models import Refusal

T = TypeVar("T")


class Service:
    """The parts of one running instance."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.workers = Workers(settings.plugins)
        self.watchers = Watchers()
        self.scheduler = Scheduler(store, self.workers, self.watchers)
        self.matches = self.scheduler.matches
        self.streams = Quota(MAX_STREAMS, "streams")
        self.cache: dict[object, bytes] = {}
        self.cache_lock = anyio.Lock()


def router(prefix: str, tag: str) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": "Refused."} for status in ("4XX", 422, 503)
    }
    return APIRouter(prefix=prefix, tags=[tag], responses=refusals)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def in_worker(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    return await service_of(request).workers.run(client_of(request.scope), job, *arguments)


async def cached(request: Request, job: Callable[[], object]) -> Response:
    """The answer of a job that only depends on what is installed, so is worked out once."""
    service = service_of(request)
    async with service.cache_lock:
        if job not in service.cache:
            service.cache[job] = bytes(answer(await service.workers.run(None, job)).body)
    return Response(service.cache[job], media_type="application/json")
