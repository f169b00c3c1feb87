"""An index of a game's earlier positions that each new position extends in constant time."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Final, final

if TYPE_CHECKING:
    from .position import Position

_EMPTY: Final[list[Any]] = [None] * 16


@final
class Entry:
    __slots__ = ("digest", "older", "position")

    def __init__(self, digest: int, position: Position, older: Entry | None) -> None:
        self.digest: Final = digest
        self.position: Final = position
        self.older: Final = older


@final
class Index:
    """A three-level hash trie of a position's ancestors. Branches of a game share its nodes."""

    __slots__ = ("key_of", "other", "root")

    def __init__(
        self, key_of: Callable[[Position], Hashable], root: list[Any], other: Index | None
    ) -> None:
        self.key_of: Final = key_of
        self.root: Final = root
        self.other: Final = other


def digest_of(key: Hashable) -> int:
    return hash((key,)) & 0xFFFFFFF  # the tuple's hash mixes the bits of small integers


def latest(position: Position, key_of: Callable[[Position], Hashable], digest: int) -> Entry | None:
    """The newest ancestor in the bucket of `digest`."""
    middle = _root(position, key_of)[digest & 15] or _EMPTY
    leaf = middle[digest >> 4 & 15] or _EMPTY
    entry: Entry | None = leaf[digest >> 8 & 15]
    return entry


def _root(position: Position, key_of: Callable[[Position], Hashable]) -> list[Any]:
    unindexed: list[Position] = []
    root = _EMPTY
    while position._previous is not None:
        index = position._index
        while index is not None and index.key_of != key_of:
            index = index.other
        if index is not None:
            root = index.root
            break
        unindexed.append(position)
        position = position._previous
    while unindexed:
        root = _added(root, digest_of(key_of(position)), position)
        position = unindexed.pop()
        position._index = Index(key_of, root, position._index)
    return root


def _added(old: list[Any], digest: int, position: Position) -> list[Any]:
    root = old.copy()
    middle = root[digest & 15] = list(root[digest & 15] or _EMPTY)
    leaf = middle[digest >> 4 & 15] = list(middle[digest >> 4 & 15] or _EMPTY)
    leaf[digest >> 8 & 15] = Entry(digest, position, leaf[digest >> 8 & 15])
    return root
