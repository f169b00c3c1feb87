"""The application, and running it."""

import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from types import FrameType

import anyio
import uvicorn
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware

from .api import docs_page, event_routes, match_routes, operator_routes, rule_routes
from .api.context import Service
from .api.errors import install_handlers
from .api.limits import RequestLimits
from .component import routes as component
from .logs import start_logging
from .operations import health
from .operations.entrance import Entrance
from .operations.request_log import RequestLog
from .settings import LOG, MAX_SOCKET_MESSAGE, Settings
from .storage.database import Database
from .storage.restores import is_restored, take_as_original
from .workshop import page as workshop

_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key", "If-None-Match", "Last-Event-ID"]


def create_app(settings: Settings) -> FastAPI:
    database = Database(settings.database)
    LOG.info("the matches are kept in %s", database.name)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.service = service = Service(settings, database)
        # Without the operator's key, nobody could let the matches go on.
        if settings.paused or (settings.operator_key and is_restored(database)):
            await service.matches.pause_all()
        take_as_original(database)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(service.scheduler.run, tasks)
            yield
            tasks.cancel_scope.cancel()
            service.pools.close()
        database.engine.dispose()

    app = FastAPI(
        title="variantry",
        version=version("variantry"),
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages would run a script from another site
        redoc_url=None,
        separate_input_output_schemas=False,  # a clock has one schema, also in an answer
    )
    _add_middleware(app, settings)
    install_handlers(app)
    for module in (match_routes, event_routes, operator_routes, rule_routes, health, docs_page):
        app.include_router(module.routes)
    component.install(app)
    if settings.workshop:
        workshop.install(app, settings)
    return app


def _add_middleware(app: FastAPI, settings: Settings) -> None:
    """A request passes them from the last to the first."""
    app.add_middleware(RequestLimits, rate=settings.rate)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            allow_headers=_HEADERS,
            expose_headers=["Content-Disposition", "ETag", "Retry-After"],
        )
    app.add_middleware(Entrance, settings=settings)
    app.add_middleware(RequestLog)
    # A higher level would take twice the time, to save a few bytes in a hundred.
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=2)


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            host, port = self.servers[0].sockets[0].getsockname()[:2]
            LOG.info("listening on http://%s:%s", f"[{host}]" if ":" in host else host, port)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        LOG.info("stopping")
        self.config.app.state.service.watchers.close()  # type: ignore[union-attr]
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.force_exit = False  # stopping is quick, and a second Ctrl-C would only leave a mess


def serve(settings: Settings, host: str, port: int, log_level: str) -> None:
    start_logging(log_level)
    app = create_app(settings)
    # Positions hold no cycles, and a full collection over every live match is a long pause.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    config = uvicorn.Config(
        app,
        host=host,
        port=port,
        log_config=None,
        access_log=False,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=list(settings.proxies),
        timeout_graceful_shutdown=2,
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # it would cost time and memory for each watcher
    )
    server = _Server(config)
    with suppress(KeyboardInterrupt):  # which uvicorn raises again once it has stopped
        server.run()
    if not server.started:
        sys.exit(1)
