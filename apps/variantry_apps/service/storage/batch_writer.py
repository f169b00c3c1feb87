"""Storing the actions that arrive together in one transaction."""

import asyncio

from anyio.to_thread import run_sync

from .store import Entry, Store

_MOST_AT_ONCE = 64


class BatchWriter:
    """A thread for each action would spend more time on the interpreter's lock than on writing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self.writing: asyncio.Task[None] | None = None

    async def append(self, entry: Entry) -> bool:
        """Whether it is now stored for good."""
        stored = asyncio.get_running_loop().create_future()
        self.waiting.append((entry, stored))
        if self.writing is None or self.writing.done():
            self.writing = asyncio.create_task(self._write())
        return bool(await asyncio.shield(stored))

    async def _write(self) -> None:
        while batch := self.waiting[:_MOST_AT_ONCE]:
            del self.waiting[: len(batch)]
            try:
                results = await run_sync(self.store.append, [entry for entry, _ in batch])
            except Exception as error:
                for _, stored in batch:
                    stored.set_exception(error)
            else:
                for (_, stored), result in zip(batch, results, strict=True):
                    stored.set_result(result)
