"""The application, and running it."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio
import uvicorn
from fastapi import FastAPI, Response

from .api import match_routes, rule_routes
from .api.context import Service
from .api.errors import answer, install_handlers
from .api.limits import RequestLimits
from .settings import Settings
from .storage.store import Store
from .workshop import routes as workshop


def create_app(settings: Settings) -> FastAPI:
    store = Store(settings.database)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.service = service = Service(settings, store)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(service.scheduler.run, tasks)
            yield
            tasks.cancel_scope.cancel()
        store.engine.dispose()

    app = FastAPI(
        title="variantry", version=version("variantry"), lifespan=lifespan, redoc_url=None
    )
    app.add_middleware(RequestLimits, rate=settings.rate)
    install_handlers(app)
    app.include_router(match_routes.routes)
    app.include_router(rule_routes.routes)
    workshop.install(app)

    @app.get("/health", response_model=dict[str, str])
    def health() -> Response:
        """Whether the service can reach its database."""
        store.ping()
        return answer({"status": "ok"})

    return app


def serve(settings: Settings, host: str, port: int) -> None:
    app = create_app(settings)
    # Positions hold no cycles, and a full collection over every live match is a long pause.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # Streams never end by themselves, so a shutdown does not wait long for them.
    uvicorn.run(app, host=host, port=port, timeout_graceful_shutdown=2)
