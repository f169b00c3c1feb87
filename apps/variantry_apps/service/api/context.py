"""What the routes share."""

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from fastapi import APIRouter, Request, Response
from fastapi.requests import HTTPConnection

from ..matches.scheduler import Scheduler
from ..matches.watchers import Watchers
from ..settings import MAX_JOBS, MAX_STREAMS, Settings
from ..storage.database import Database
from ..storage.outages import Outages
from ..storage.store import Store
from ..workers.pool import Pool, Pools
from ..workers.quota import Quota
from .errors import answer, documented_refusals
from .limits import client_of

T = TypeVar("T")


class Service:
    """The parts of one running instance."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.store = Store(database)
        self.pools = Pools(settings.plugins)
        self.watchers = Watchers()
        outages = Outages(database, settings.refund_downtime)
        self.scheduler = Scheduler(self.store, self.pools, outages, self.watchers)
        self.matches = self.scheduler.matches
        self.streams = Quota(MAX_STREAMS, "streams")
        self.jobs = Quota(MAX_JOBS, "costly requests")
        self.cache: dict[object, bytes] = {}
        self.cache_lock = anyio.Lock()


def router(prefix: str, tag: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], responses=documented_refusals())


def service_of(request: HTTPConnection) -> Service:
    service: Service = request.app.state.service
    return service


async def in_worker(
    request: Request, job: Callable[..., T], *arguments: Any, pool: Pool | None = None
) -> T:
    service, client = service_of(request), client_of(request.scope)
    service.jobs.require_room(client)
    with service.jobs.one(client):
        return await (pool or service.pools.requests).run(job, *arguments)


async def cached(request: Request, job: Callable[..., object], *arguments: str) -> Response:
    """The answer of a job that only depends on what is installed, so is worked out once."""
    service, key = service_of(request), (job, *arguments)
    if key not in service.cache:
        async with service.cache_lock:
            if key not in service.cache:
                found = await service.pools.trusted.run(job, *arguments)
                service.cache[key] = bytes(answer(found).body)
    return Response(service.cache[key], media_type="application/json")
