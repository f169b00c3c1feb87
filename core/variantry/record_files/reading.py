"""Reading records, in any installed format."""

import io
import os
from collections.abc import Callable, Iterator
from typing import BinaryIO

from ..errors import RecordError, quote
from ..game.variant import Variant
from ..loading.sources import load
from ..model.sides import Sides
from ..model.standings import with_places
from ..records.record import Record
from ..records.record_format import RecordSource
from .encoding import BLOCK, can_decode, guessed_encoding, sample_of
from .formats import format_named, recognised_format

Handler = Callable[[RecordError], object]


class Reader(Iterator[Record]):
    """The records of a file, one at a time. After raising RecordError it can be asked again."""

    def __init__(self, games: Iterator[Record | RecordError], on_error: Handler | None) -> None:
        self._games, self._on_error = games, on_error

    def __next__(self) -> Record:
        for game in self._games:
            if isinstance(game, Record):
                return game
            if self._on_error is None:
                raise game
            self._on_error(game)
        raise StopIteration


def read(
    source: str | os.PathLike[str] | BinaryIO,
    /,
    *,
    format: str | None = None,
    encoding: str | None = None,
    variant: Variant | str | None = None,
    notation: str | None = None,
    on_error: Handler | None = None,
) -> Iterator[Record]:
    """Read the games in a file, one at a time. Give its path, or a binary file that can `seek`.

    The format, encoding, variant and notation are found from the file, unless you name them. A game
    that cannot be read raises RecordError, or is passed to the function `on_error` if you give one.
    In both cases you can go on to read the next game.
    """
    chosen = load(variant) if isinstance(variant, str) else variant
    name = (
        os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    )

    def games() -> Iterator[Record | RecordError]:
        try:
            if not isinstance(source, str | os.PathLike):
                yield from _games(source, str(name), format, encoding, chosen, notation)
                return
            with open(source, "rb") as file:
                yield from _games(file, str(name), format, encoding, chosen, notation)
        except OSError as error:
            yield RecordError(f"cannot be read: {error.strerror or error}", str(name))
        except UnicodeError as error:
            yield RecordError(f"cannot be decoded ({error}); name the right encoding", str(name))

    return Reader(games(), on_error)


def reads(
    text: str | bytes,
    /,
    *,
    format: str | None = None,
    encoding: str | None = None,
    variant: Variant | str | None = None,
    notation: str | None = None,
    on_error: Handler | None = None,
) -> Iterator[Record]:
    """Like `read`, but for text, or for the bytes of a file."""
    if isinstance(text, str):
        text, encoding = text.encode(errors="surrogatepass"), "utf-8"
    return read(
        io.BytesIO(text),
        format=format,
        encoding=encoding,
        variant=variant,
        notation=notation,
        on_error=on_error,
    )


def _games(
    file: BinaryIO,
    name: str,
    format: str | None,
    encoding: str | None,
    variant: Variant | None,
    notation: str | None,
) -> Iterator[Record | RecordError]:
    sample = b"" if encoding else sample_of(file)
    found = encoding or guessed_encoding(sample)
    file.seek(0)
    try:
        text = io.TextIOWrapper(file, found, "surrogateescape")
    except (LookupError, ValueError):
        yield RecordError(f"there is no encoding {quote(encoding)}", name)
        return
    try:
        head = text.read(BLOCK)
        chosen = format_named(format) if format else recognised_format(head, name)
        notes = []
        # An editor that saves a file as Unicode leaves the old declaration in it.
        if not (encoding or (sample and found.startswith("utf"))):
            declared = chosen.declared_encoding(head)
            if declared and can_decode(sample, declared):
                text.detach().seek(0)
                text = io.TextIOWrapper(file, declared, "surrogateescape")
            elif sample and "\0" not in head:  # a binary format decodes its own text
                cause = (
                    f"guessed that the encoding is {found}; if the text looks wrong, name another"
                )
                notes.append(RecordError(cause))
        text.seek(0)
        text.read(head.startswith("\ufeff"))
        source = RecordSource(text, file, encoding, variant, notation)
        for number, game in enumerate(chosen.read(source), 1):
            if isinstance(game, Record):
                game.number, game.notes, notes = number, game.notes + notes, []
                _link_parents(game)
                _add_places(game)
            for error in [game] if isinstance(game, RecordError) else game.faults + game.notes:
                error.file, error.game = name, number
            yield game
    except RecordError as error:
        error.file = name
        yield error
    finally:
        if not file.closed:
            text.detach()  # the file is its opener's to close


def _add_places(record: Record) -> None:
    """A file may name only the winner. The other places follow from who was put out, and when."""
    outcome, variant = record.outcome, record.variant
    if outcome and not outcome.ranking:
        out = tuple((side, "") for side in record.end.out)
        record.outcome = with_places(Sides(variant.sides, given_teams=variant.teams), out, outcome)


def _link_parents(record: Record) -> None:
    """A format may have filled the lists of children by itself."""
    for node in record.walk():
        for child in node.children:
            child.parent = node
