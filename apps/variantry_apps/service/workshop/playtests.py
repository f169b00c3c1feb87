"""Playtests for the page. Each has a process of its own, which gives way to all other work."""

import asyncio
import os
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path

from variantry import Refused, VariantryError, say

from ...playtest import charts, playtest
from ...playtest.report import summary
from ...support.language import language
from ..settings import PLAYTEST_SECONDS
from ..workers.jobs import Data, variant_for
from ..workers.process import Worker

_NICENESS = 19
_REPORT_SECONDS = 0.25


class Playtests:
    """A client may run one at a time. All of them together get at most half of the cores."""

    def __init__(self, plugins: tuple[Path, ...]) -> None:
        self._plugins = plugins
        self._most = max(1, (os.cpu_count() or 1) // 2)
        self._clients: set[str] = set()

    async def run(self, client: str, terms: Data) -> AsyncGenerator[Data]:
        """Messages with the games `done`, and then one with an `error`, or with the `report` and
        a web `page` of it.

        To cancel the playtest, close the iterator.
        """
        try:
            self._require_room(client)
        except Refused as error:
            yield {"error": error.message}
            return
        self._clients.add(client)
        worker, (reader, writer) = Worker(self._plugins, _NICENESS), Pipe(duplex=False)
        call = asyncio.ensure_future(
            asyncio.to_thread(worker.call, PLAYTEST_SECONDS, _play, (terms, writer))
        )
        call.add_done_callback(partial(_clear_away, worker))
        try:
            progress: Data = {"done": 0}
            while not call.done():
                while reader.poll():
                    progress = reader.recv()
                yield progress
                await asyncio.wait([call], timeout=_REPORT_SECONDS)
            report, rules = call.result()
            yield {"report": report, "page": charts.page(report, language(), rules)}
        except VariantryError as error:
            yield {"error": error.message}
        finally:
            self._clients.remove(client)
            reader.close()
            worker.kill()

    def _require_room(self, client: str) -> None:
        if client in self._clients:
            raise Refused("busy", say("you have a playtest running; stop it or wait for it first"))
        if len(self._clients) >= self._most:
            raise Refused("busy", say("the service is busy with other playtests; try again later"))


def _clear_away(worker: Worker, call: "asyncio.Future[tuple[Data, str]]") -> None:
    """A playtest may be cancelled before its worker has started, and its error is then unread."""
    worker.kill()
    if not call.cancelled():
        call.exception()  # or else asyncio would log it


def _play(terms: Data, progress: Connection) -> tuple[Data, str]:
    """The report, and the definition that it is about."""
    progress.send({"done": 0})  # which fails at once if nobody is waiting any more
    variant = variant_for(terms)
    with ThreadPoolExecutor(1) as executor:
        found = playtest(
            variant,
            games=terms["games"],
            level=terms["level"],
            executor=executor,
            progress=lambda done, total: progress.send({"done": done, "total": total}),
        )
    return found | {"summary": summary(found)}, variant.toml()
