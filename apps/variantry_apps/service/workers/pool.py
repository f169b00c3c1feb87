"""Running costly work in other processes, where it stalls no request and can be cut off."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import anyio
from anyio.to_thread import run_sync

from ..settings import JOB_SECONDS, MAX_BOT_SECONDS
from .process import Worker

T = TypeVar("T")


class Pool:
    """Up to `size` workers, each started when it is first needed. A job may take `seconds`."""

    def __init__(self, plugins: tuple[Path, ...], size: int, niceness: int, seconds: float) -> None:
        self._plugins, self._niceness, self._seconds = plugins, niceness, seconds
        self._slots = anyio.Semaphore(size)
        self._threads = anyio.CapacityLimiter(size)  # so that the database's are never used up
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    async def run(self, job: Callable[..., T], *arguments: Any, topic: str = "") -> T:
        """Raises Refused if it takes too long. Jobs with one `topic` prefer the same worker."""
        async with self._slots:
            self._idle = [worker for worker in self._idle if worker.is_alive()]
            if self._idle:
                worker = max(reversed(self._idle), key=lambda each: topic in each.topics)
                self._idle.remove(worker)
            else:
                worker = Worker(self._plugins, self._niceness)
            if topic not in worker.topics:
                worker.topics.append(topic)
            self._busy.add(worker)
            try:
                result: T = await run_sync(
                    worker.call, self._seconds, job, arguments, limiter=self._threads
                )
                return result
            finally:
                self._busy.remove(worker)
                self._idle.append(worker)

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.kill()


class Pools:
    """Each kind of work has its own workers, so that it never waits for another kind.

    The higher the niceness, the less of the processor they get when it is busy.
    """

    def __init__(self, plugins: tuple[Path, ...]) -> None:
        size = max(4, os.cpu_count() or 1)
        # Installed rules on input that we have checked. The limit only ends a job that hangs.
        self.trusted = Pool(plugins, size, niceness=0, seconds=120)
        self.custom_matches = Pool(plugins, size, niceness=2, seconds=JOB_SECONDS)
        self.slow_matches = Pool(plugins, size // 2, niceness=10, seconds=JOB_SECONDS)
        self.requests = Pool(plugins, size, niceness=5, seconds=JOB_SECONDS)
        thinking = JOB_SECONDS + MAX_BOT_SECONDS
        self.bots = Pool(plugins, size, niceness=10, seconds=thinking)
        self.analysis = Pool(plugins, size // 2, niceness=15, seconds=thinking)

    def close(self) -> None:
        for pool in vars(self).values():
            pool.close()
