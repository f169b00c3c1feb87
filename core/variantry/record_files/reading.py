"""Reading records, in any installed format."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO, TextIO, TypeVar

from ..errors import RecordError, quote
from ..game.variant import Variant
from ..loading.sources import load
from ..model.sides import Sides
from ..model.standings import with_places
from ..records.record import Record
from ..records.record_format import RecordSource, Scanned
from .encoding import Text, codec_for, encoding_of
from .formats import format_named, recognised_format
from .streams import Source, compression_of, opened, peeked, split_compression

Handler = Callable[[RecordError], object]
Where = Callable[[dict[str, str]], object]
File = str | os.PathLike[str] | BinaryIO | TextIO
T = TypeVar("T")


class Reader(Iterator[T]):
    """The games of a file, one at a time. After raising RecordError it can be asked again."""

    def __init__(self, games: Iterator[T | RecordError], on_error: Handler | None) -> None:
        self._games, self._on_error = games, on_error

    def __next__(self) -> T:
        for game in self._games:
            if not isinstance(game, RecordError):
                return game
            if self._on_error is None:
                raise game
            self._on_error(game)
        raise StopIteration


def read(
    source: str | os.PathLike[str] | BinaryIO | TextIO,
    /,
    *,
    format: str | None = None,
    encoding: str | None = None,
    variant: Variant | str | None = None,
    notation: str | None = None,
    on_error: Handler | None = None,
    where: Where | None = None,
) -> Iterator[Record]:
    """Read the games in a file, one at a time. Give its path, an open file of bytes or of text, or
    "-" for the standard input. The file may be compressed.

    The format, encoding, variant and notation are found from the file, unless you name them. A game
    that cannot be read raises RecordError, or is passed to the function `on_error` if you give one.
    In both cases you can go on to read the next game.

    The function `where` gets each game's tags. If it returns False, the game is skipped.
    """
    chosen = load(variant) if isinstance(variant, str) else variant
    return Reader(_File(source, format, encoding, chosen, notation).records(where), on_error)


def read_tags(
    source: str | os.PathLike[str] | BinaryIO | TextIO,
    /,
    *,
    format: str | None = None,
    encoding: str | None = None,
    on_error: Handler | None = None,
) -> Iterator[dict[str, str]]:
    """Like `read`, but it gives only the tags of each game. In PGN and its dialects that is much
    quicker, because the moves are neither played nor checked.
    """
    games = _File(source, format, encoding).games()
    return Reader((game if isinstance(game, RecordError) else game[0] for game in games), on_error)


def reads(
    text: str | bytes,
    /,
    *,
    format: str | None = None,
    encoding: str | None = None,
    variant: Variant | str | None = None,
    notation: str | None = None,
    on_error: Handler | None = None,
    where: Where | None = None,
) -> Iterator[Record]:
    """Like `read`, but for text, or for the bytes of a file. These must not be compressed, since a
    small upload could then unpack to any size.
    """
    if not isinstance(text, str) and compression_of(text):
        return Reader(iter([RecordError("this file is compressed; unpack it first")]), on_error)
    return read(
        io.StringIO(text) if isinstance(text, str) else io.BytesIO(text),
        format=format,
        encoding=encoding,
        variant=variant,
        notation=notation,
        on_error=on_error,
        where=where,
    )


class _File:
    """One pass through a file. `number` is that of the latest game."""

    def __init__(
        self,
        source: File,
        format: str | None,
        encoding: str | None,
        variant: Variant | None = None,
        notation: str | None = None,
    ) -> None:
        self.source = source = sys.stdin.buffer if source == "-" else source
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        self.name = str(name or getattr(source, "name", ""))
        self.format, self.encoding = format, encoding
        self.variant, self.notation = variant, notation
        self.number = 0
        self.guessed: Text | None = None  # the text, until a note has said what was guessed

    def records(self, where: Where | None) -> Iterator[Record | RecordError]:
        for game in self.games():
            if isinstance(game, RecordError):
                yield game
            elif where is None or where(game[0]):
                record = game[1]()
                yield self._finished(record) if isinstance(record, Record) else self._placed(record)

    def games(self) -> Iterator[Scanned]:
        try:
            with opened(self.source, self.encoding) as source:
                for game in _whole(self._scan(source), source.damage):
                    self.number += 1
                    yield self._placed(game) if isinstance(game, RecordError) else game
        except RecordError as error:
            error.file = self.name
            yield error
        except OSError as error:
            yield RecordError(f"cannot be read: {error.strerror or error}", self.name)
        except UnicodeError:
            tried = self.encoding or "the encoding that was guessed"
            cause = f"the file is not written in {tried}; choose the right encoding"
            yield RecordError(cause, self.name)

    def _scan(self, source: Source) -> Iterator[Scanned]:
        (first, file), encoding = peeked(source.file), source.encoding
        try:
            start = io.TextIOWrapper(io.BytesIO(first), encoding or encoding_of(first), "replace")
        except (LookupError, ValueError):
            raise RecordError(f"there is no encoding {quote(encoding)}") from None
        head, name = start.read().replace("\ufeff", ""), split_compression(self.name)[0]
        chosen = format_named(self.format) if self.format else recognised_format(head, name)
        declared = None if encoding else codec_for(chosen.declared_encoding(head))
        possible = [declared] if declared else chosen.encodings
        text = Text(file, encoding, possible)
        self.guessed = None if encoding or possible else text
        return chosen.scan(RecordSource(text, file, encoding, self.variant, self.notation))

    def _finished(self, record: Record) -> Record:
        if self.guessed and not self.guessed.encoding.startswith("utf"):
            cause = f"guessed that the encoding is {self.guessed.encoding}"
            advice = "if the text looks wrong, choose another encoding"
            record.notes.append(RecordError(f"{cause}; {advice}"))
            self.guessed = None
        record.number = self.number
        _link_parents(record)
        _add_places(record)
        for remark in record.faults + record.notes:
            self._placed(remark)
        return record

    def _placed(self, error: RecordError) -> RecordError:
        error.file, error.game = self.name, self.number
        return error


def _whole(games: Iterator[Scanned], damage: list[str]) -> Iterator[Scanned]:
    """The last game before the damage may have been cut short, so an error takes its place."""
    for game in games:
        if damage:  # only what is in the buffers is left
            yield from [game, *games][:-1]
        else:
            yield game
    if damage:
        yield RecordError(f"the compressed file is damaged or cut short ({damage[0]})")


def _add_places(record: Record) -> None:
    """A file may name only the winner. The other places follow from who was put out, and when."""
    outcome, variant = record.outcome, record.variant
    if outcome and not outcome.ranking:
        out = tuple((side, "") for side in record.end.out)
        record.outcome = with_places(Sides(variant.sides, given_teams=variant.teams), out, outcome)


def _link_parents(record: Record) -> None:
    """A format may have filled the lists of children by itself."""
    nodes = [record.root]
    for node in nodes:
        for child in node.children:
            child.parent = node
            nodes.append(child)
