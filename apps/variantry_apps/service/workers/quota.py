"""Counting what each client holds at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from variantry import Refused


class Quota:
    """How many of something each client has at once."""

    def __init__(self, most: int, what: str) -> None:
        self.most, self.what = most, what
        self.held: Counter[str] = Counter()

    def require_room(self, client: str) -> None:
        if self.held[client] >= self.most:
            raise Refused("busy", f"a client may have {self.most} {self.what} at once")

    @contextmanager
    def one(self, client: str) -> Iterator[None]:
        self.held[client] += 1
        try:
            yield
        finally:
            self.held[client] -= 1
            if not self.held[client]:
                del self.held[client]
