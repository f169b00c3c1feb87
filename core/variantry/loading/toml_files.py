"""Reading one file of TOML, within the limits on its size."""

from pathlib import Path
from typing import Any

import tomli

from ..errors import DefinitionError, Problem, printable
from .inheritance import SourceFile
from .syntax_errors import explain

MAX_BYTES = 100_000
MAX_NESTING = 12


def read_file(path: Path, label: str) -> SourceFile:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except UnicodeDecodeError:
        raise DefinitionError(Problem("is not UTF-8 text; save it as UTF-8", file=label)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise DefinitionError(Problem(f"cannot be read: {cause}", file=label)) from None
    return parse_text(text, path.stem, label)


def parse_text(text: str, name: str, label: str, most: int = MAX_BYTES) -> SourceFile:
    if len(text[: most + 1].encode(errors="replace")) > most:
        raise DefinitionError(Problem(f"is longer than {most:,} bytes", file=label))
    too_deep = DefinitionError(Problem(f"nests more than {MAX_NESTING} levels deep", file=label))
    text = text.removeprefix("\ufeff")
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        message = f"not valid TOML at column {error.colno}: {explain(error)}"
        raise DefinitionError(Problem(message, (), label, error.lineno, error.colno)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise DefinitionError(Problem("holds a number that is too long", file=label)) from None
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
        if any(isinstance(item, int) and item.bit_length() > 64 for item in level):
            raise DefinitionError(Problem("holds a number that is too long", file=label))
        level = [item for item in level if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return SourceFile(printable(name), label, text, _printable_values(data))


def _printable_values(value: Any) -> Any:
    """Any text may reach a terminal, where a control character would be taken for a command."""
    if isinstance(value, dict):
        return {printable(key): _printable_values(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_printable_values, value))
    return printable(value) if isinstance(value, str) else value
