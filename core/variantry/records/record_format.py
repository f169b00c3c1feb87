"""The base of record formats, and what they read from."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO, ClassVar, TextIO

from ..errors import RecordError

if TYPE_CHECKING:
    from ..game.variant import Variant
    from .record import Record

_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class RecordSource:
    """One file, as `text` with plain line ends or as `binary`; read only one of them.

    `encoding`, `variant` and `notation` are the caller's choices, if any.
    """

    text: TextIO
    binary: BinaryIO
    encoding: str | None
    variant: "Variant | None"
    notation: str | None

    def require_decoded(self, text: str, line: int) -> None:
        """Raise RecordError if part of the file, from that line on, held bytes that are no text."""
        if not text.isascii() and (bad := _UNDECODED.search(text)):
            cause = f"the bytes here are not {self.text.encoding}; name the right encoding"
            raise RecordError(cause, line=line + text.count("\n", 0, bad.start()))


class RecordFormat(ABC):
    """A kind of file. Each file that is read or written has an instance of its own."""

    name: ClassVar[str]
    """What `format=` calls it, in lower case."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of its files' names, such as ".pgn"."""
    signature: ClassVar[str] = "(?!)"
    """A regular expression that is found near the top of its files. The earliest find wins."""
    derived_tags: ClassVar[tuple[str, ...]] = ()
    """Tags that `write` works out from the game, which records are therefore not compared by."""

    @abstractmethod
    def read(self, source: RecordSource) -> "Iterator[Record | RecordError]":
        """For each game in turn, its record or else its error. The caller adds file and number."""

    def suits(self, variant: "Variant") -> bool:
        """Whether this is the usual format to write the variant in; by default PGN is."""
        return False

    def write(self, record: "Record", notation: str | None) -> str:
        """One game as text, which can be joined to others. Raises RecordError."""
        raise RecordError(f"the format {self.name} is only read, never written")
