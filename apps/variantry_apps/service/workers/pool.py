"""Running costly work in other processes, where it stalls no request and can be cut off."""

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import anyio
import anyio.to_process

from variantry import Refused

from ..settings import JOB_SECONDS, MAX_JOBS
from .jobs import work
from .quota import Quota

T = TypeVar("T")


class Workers:
    def __init__(self, plugins: tuple[Path, ...]) -> None:
        self.plugins = plugins
        self.quota = Quota(MAX_JOBS, "costly requests")
        self.count = max(4, os.cpu_count() or 1)
        # The service's own work has workers of its own, which no client can fill.
        self.slots = {own: anyio.Semaphore(self.count) for own in (False, True)}
        self.limiter = anyio.CapacityLimiter(2 * self.count)

    async def run(self, client: str | None, job: Callable[..., T], *arguments: Any) -> T:
        """`client` is None for the service's own work. Raises Refused if it takes too long."""
        if client is not None:
            self.quota.require_room(client)
        pickled = pickle.dumps((job, arguments))
        with self.quota.one(client or ""):
            async with self.slots[client is None]:
                with anyio.move_on_after(JOB_SECONDS):
                    answer: T = await anyio.to_process.run_sync(
                        work, self.plugins, pickled, cancellable=True, limiter=self.limiter
                    )
                    return answer
        raise Refused("too_costly", f"that takes more than {JOB_SECONDS} seconds")
