"""A Bloom filter of position keys: it says either that a key was never added, or that it may have
been. Each key sets two bits.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

NO_KEYS: Final = bytes(512)


def key_of_board(placement: bytes, side: int) -> i64:
    return (hash(placement) & 0x3FFFFFFF) ^ side


def add_key(bits: bytearray, key: i64) -> None:
    bits[key & 511] |= 1 << (key >> 9 & 7)
    bits[key >> 12 & 511] |= 1 << (key >> 21 & 7)


def may_hold(bits: bytes, key: i64) -> bool:
    first: i64 = bits[key & 511]
    second: i64 = bits[key >> 12 & 511]
    return first >> (key >> 9 & 7) & second >> (key >> 21 & 7) & 1 != 0
