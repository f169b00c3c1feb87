"""Reading and writing records, in any installed format."""

import io
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from ..errors import RecordError, VariantryError, quote, unknown
from ..extension.registry import registry
from ..game.position import Position
from ..game.variant import Variant
from ..loading.sources import load
from ..records.record import Record
from ..records.record_format import RecordFormat, RecordSource

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5", "cp932", "cp949")
_BLOCK = 65_536
_PLAIN = "pgn"
Records = Record | Position | Iterable[Record | Position]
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
    """Stream the records at a path, or in a seekable binary file.

    The other arguments override what the file says or suggests. A bad game raises RecordError,
    or goes to `on_error`; either way the next one can be read.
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
    """The same for text, or for the bytes of a file."""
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
    found = encoding or _detect(file)
    file.seek(0)
    try:
        text = io.TextIOWrapper(file, found, "surrogateescape")
    except (LookupError, ValueError):
        yield RecordError(f"no encoding {quote(encoding)}", name)
        return
    number = 0
    try:
        head = text.read(_BLOCK)
        text.seek(0)
        text.read(head.startswith("\ufeff"))
        chosen = _named(format) if format else _recognised(head, name)
        source = RecordSource(text, file, encoding, variant, notation)
        for number, game in enumerate(chosen.read(source), 1):
            errors = [game] if isinstance(game, RecordError) else game.faults + game.notes
            for error in errors:
                error.file, error.game = name, number
            if isinstance(game, Record):
                game.number = number
            yield game
    except RecordError as error:
        error.file = name
        yield error
    finally:
        if not file.closed:
            text.detach()  # the file is its opener's to close


def _detect(file: BinaryIO) -> str:
    import chardet  # here, since it is slow to import

    # A long file's first accent may come late, and only such a block says anything.
    blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
    sample = next((block for block in blocks if not block.isascii()), b"")
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def _named(format: str) -> RecordFormat:
    formats = registry().formats
    if format.lower() not in formats:
        raise RecordError(unknown("format", format, formats) + registry().failures())
    return formats[format.lower()]()


def _recognised(head: str, name: str) -> RecordFormat:
    ranked = []
    for each in registry().formats.values():
        found, named = re.search(each.signature, head), name.lower().endswith(each.suffixes)
        if found or named:
            ranked.append((not found, not named, found.start() if found else 0, each.name))
    return _named(min(ranked)[-1] if ranked else _PLAIN)


def writes(records: Records, /, *, format: str | None = None, notation: str | None = None) -> str:
    """Records, or the games that led to positions, as text; by default in the usual format."""
    return "".join(_texts(records, format, notation))


def write(
    path: str | os.PathLike[str],
    records: Records,
    /,
    *,
    format: str | None = None,
    notation: str | None = None,
) -> None:
    """Write them as UTF-8, in the format that the name suggests. Raises RecordError.

    A file that is already there is replaced only once the new one is complete.
    """
    target = Path(os.path.realpath(path))
    suggested = (f.name for f in registry().formats.values() if target.suffix.lower() in f.suffixes)
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        if target.exists() and not target.is_file():
            raise RecordError("is not an ordinary file", os.fspath(path))
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(_texts(records, format or next(suggested, None), notation))
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise RecordError(f"cannot be written: {cause}", os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _texts(records: Records, format: str | None, notation: str | None) -> Iterator[str]:
    chosen = _named(format) if format else None
    for number, each in enumerate(
        [records] if isinstance(records, Record | Position) else records, 1
    ):
        record = Record(each) if isinstance(each, Position) else each
        if chosen is None:
            formats = (kind() for kind in registry().formats.values())
            chosen = next(chain((f for f in formats if f.suits(record.variant)), [_named(_PLAIN)]))
        try:
            yield chosen.write(record, notation)
        except VariantryError as error:
            reason = error.reason if isinstance(error, RecordError) else str(error)
            raise RecordError(reason, game=number) from None
