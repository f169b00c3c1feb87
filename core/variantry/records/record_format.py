"""The base of record formats, and what they read from."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO, ClassVar, TextIO

from ..errors import RecordError
from ..game.variant import Variant
from .record import DERIVED_TAGS, TAG_SYNONYMS, Record

_UNDECODED = re.compile("[\udc80-\udcff]")
Scanned = tuple[dict[str, str], Callable[[], Record | RecordError]] | RecordError


@dataclass
class RecordSource:
    """The file that a format reads. It is open both as `text`, which has plain line feeds and
    no byte-order mark, and as `binary`. Read only one of the two, and do not seek, since the
    file may be a pipe.

    `encoding`, `variant` and `notation` are what the caller chose, or None.
    """

    text: TextIO
    binary: BinaryIO
    encoding: str | None
    variant: Variant | None
    notation: str | None

    def require_decoded(self, text: str, line: int) -> None:
        """Raise RecordError if `text` holds bytes that could not be decoded. `line` is the line of
        the file on which it begins.
        """
        if not text.isascii() and (bad := _UNDECODED.search(text)):
            cause = f"this line is not written in {self.text.encoding}; choose the right encoding"
            raise RecordError(cause, line=line + text.count("\n", 0, bad.start()))


def _given(record: Record) -> Record:
    return record


class RecordFormat(ABC):
    """The base class of record formats, such as PGN. A new instance is made for each file."""

    name: ClassVar[str]
    """The name that `format=` uses, in lower case."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of its files' names, such as ".pgn"."""
    signature: ClassVar[str] = "(?!)"
    """A regular expression that matches near the top of its files. If the signatures of several
    formats match, the earliest match decides.
    """
    encodings: ClassVar[tuple[str, ...]] = ()
    """The only encodings besides Unicode that its files have, with the likeliest first, such as
    `("cp932", "euc_jp")`. If there are none, the guess is made among several common ones.
    """
    derived_tags: ClassVar[tuple[str, ...]] = ()
    """The tags that `write` works out from the game, such as "FEN". They are ignored when two
    records are compared.
    """
    tag_synonyms: ClassVar[Mapping[str, str]] = {}
    """PGN's names for this format's tags, such as `{"EV": "Event"}`. When two records are compared,
    either name will do.
    """

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        DERIVED_TAGS.update(cls.derived_tags)
        TAG_SYNONYMS.update(cls.tag_synonyms)

    @abstractmethod
    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        """Yield a `Record` for each game, or a RecordError for a game that cannot be read. The
        file's name and the game's number are added for you.
        """

    def scan(self, source: RecordSource) -> Iterator[Scanned]:
        """Like `read`, but yield each game as a pair: its tags, and a function that returns its
        `Record` or a RecordError. Write this only if you can find the tags more quickly than the
        whole game. It makes `read_tags` and `where=` quick.
        """
        for game in self.read(source):
            yield (game.tags, partial(_given, game)) if isinstance(game, Record) else game

    def declared_encoding(self, head: str) -> str | None:
        """Return the name of the encoding that the file declares, or None to have it guessed.

        `head` is the start of the file, in which only the ASCII characters are sure to be right.
        The answer is not used if the bytes are Unicode, since an editor that saves a file as
        Unicode leaves the old declaration in it.
        """
        return None

    def suits(self, variant: Variant) -> bool:
        """Return True if this is the usual format for the variant. If no format says so, PGN is
        used.
        """
        return False

    def write(self, record: Record, notation: str | None) -> str:
        """Return one game as text. The texts of several games are simply joined. Raise RecordError
        if the game cannot be written.
        """
        raise RecordError(f"the format {self.name} can be read, but not written")
