"""Reading record files for `replay` and `convert`."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import variantry
from variantry import Record, RecordError, VariantryError

from ..terminal.output import print_error
from .arguments import chosen_variant

Encoding = Annotated[
    str | None, typer.Option(help="The input's encoding, if it is guessed wrongly.")
]
Rules = Annotated[str | None, typer.Option("--variant", help="Read every game as this variant.")]
ReadAs = Annotated[
    str | None, typer.Option("--from", help="The input's format, if it is guessed wrongly.")
]
MovesIn = Annotated[
    str | None, typer.Option(help="The input's notation, if it is guessed wrongly.")
]
PIPE = Path("-")
_LONG_FILE = 500_000
# An error is worded for Python and for the page too, so it says only what is to be chosen.
_CHOICE = re.compile(r"; [^;]*\bchoose (?:\w+ ){1,2}(encoding|variant|notation|format)\b[^;]*$")
_FLAGS = {"notation": "--moves-in", "format": "--from"}


@dataclass
class RecordInput:
    """Reads files, reporting and counting what is wrong in them."""

    read: Callable[..., Iterator[Record]]
    games: int = 0
    moves: int = 0
    unread: int = 0
    faulty: int = 0

    def records(self, path: Path) -> Iterator[Record]:
        from rich.console import Console
        from rich.progress import Progress

        is_long = path != PIPE and path.is_file() and path.stat().st_size > _LONG_FILE
        quiet = not (is_long and sys.stderr.isatty())
        try:
            opened = nullcontext(sys.stdin.buffer) if path == PIPE else path.open("rb")
        except OSError as error:
            self._report(RecordError(f"cannot be read: {error.strerror}", str(path)))
            return
        bar = Progress(
            console=Console(stderr=True), transient=True, disable=quiet, redirect_stdout=False
        )
        with opened as file, bar:
            task = bar.add_task("Reading", total=0 if quiet else path.stat().st_size)
            for record in self.read(file, on_error=self._report):
                for remark in (*record.notes, *record.faults):
                    _print_with_flag(remark)
                self.games += 1
                self.moves += len(record.order or record.moves)
                self.faulty += bool(record.faults)
                bar.update(task, completed=0 if quiet else file.tell())  # a pipe cannot tell
                printed = len(record.notes)
                yield record
                for remark in record.notes[printed:]:  # what writing the record left out
                    print_error(remark)

    def _report(self, error: RecordError) -> None:
        self.unread += 1
        _print_with_flag(error)

    def summary(self) -> str:
        text = f"{counted(self.games, 'game')}, {counted(self.moves, 'move')}"
        text += f"; {self.faulty:,} with illegal moves" * bool(self.faulty)
        return text + (f"; {self.unread:,} could not be read." if self.unread else ".")


def _print_with_flag(error: RecordError) -> None:
    asked = _CHOICE.search(error.reason)
    print_error(f"{error} (use {_FLAGS.get(asked[1], f'--{asked[1]}')})" if asked else error)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def record_input(
    variant: str | None,
    settings: list[str] | None,
    format: str | None,
    encoding: str | None,
    notation: str | None,
) -> RecordInput:
    if settings and variant is None:
        raise VariantryError("--option needs --variant")
    rules = chosen_variant(variant, settings) if variant else None
    return RecordInput(
        partial(variantry.read, variant=rules, format=format, encoding=encoding, notation=notation)
    )
