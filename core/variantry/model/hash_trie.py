"""A hash trie of three levels. Adding to one makes a new one, which shares most of its nodes."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Final, final

EMPTY: Final[list[Any]] = [None] * 16


@final
class Entry:
    """A value in a bucket. `older` is the entry that was added to that bucket before it."""

    __slots__ = ("digest", "older", "value")

    def __init__(self, digest: int, value: Any, older: Entry | None) -> None:
        self.digest: Final = digest
        self.value: Final = value
        self.older: Final = older


def digest_of(key: Hashable) -> int:
    return hash((key,)) & 0xFFFFFFF  # the tuple's hash mixes the bits of small integers


def newest_entry(root: list[Any], digest: int) -> Entry | None:
    """The newest entry in the bucket of `digest`."""
    middle = root[digest & 15] or EMPTY
    leaf = middle[digest >> 4 & 15] or EMPTY
    entry: Entry | None = leaf[digest >> 8 & 15]
    return entry


def with_entry(old: list[Any], digest: int, value: Any) -> list[Any]:
    root = old.copy()
    middle = root[digest & 15] = list(root[digest & 15] or EMPTY)
    leaf = middle[digest >> 4 & 15] = list(middle[digest >> 4 & 15] or EMPTY)
    leaf[digest >> 8 & 15] = Entry(digest, value, leaf[digest >> 8 & 15])
    return root
