"""Waking the event streams of a match when it has a new action."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Watcher:
    def __init__(self, version: int) -> None:
        self.version = version
        self.news = asyncio.Event()


class Watchers:
    def __init__(self) -> None:
        self._by_match: dict[str, set[Watcher]] = {}
        self.is_closed = False

    def close(self) -> None:
        """End every stream, since the service is stopping."""
        self.is_closed = True
        for watchers in self._by_match.values():
            for watcher in watchers:
                watcher.news.set()

    def match_ids(self) -> list[str]:
        return list(self._by_match)

    @contextmanager
    def watch(self, id: str, version: int) -> Iterator[Watcher]:
        self._by_match.setdefault(id, set()).add(watcher := Watcher(version))
        try:
            yield watcher
        finally:
            self._by_match[id].remove(watcher)
            if not self._by_match[id]:
                del self._by_match[id]

    def wake(self, id: str, version: int) -> None:
        for watcher in self._by_match.get(id, ()):
            if version > watcher.version:
                watcher.news.set()
