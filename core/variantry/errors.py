"""The error types, and the wording that their messages share."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

Key = tuple[str | int, ...]
MAX_PROBLEMS = 100


class VariantryError(Exception):
    """Base of every error that bad input or a broken plugin can cause."""


@dataclass(frozen=True)
class Problem:
    """One finding about a definition. `key` is the path through its tables.

    `column` is set when one character is at fault. A `warning` does not stop the file loading.
    """

    message: str
    key: Key = ()
    file: str = ""
    line: int | None = None
    column: int | None = None
    warning: bool = False

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{quote(p)[1:-1]}" for p in self.key)
        parts = (place, "warning" * self.warning, path[1:], self.message)
        return ": ".join(part for part in parts if part)


class DefinitionError(VariantryError):
    """A variant cannot be found or built. `problems` holds every finding, as a `Problem`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class VariantDisabled(VariantryError):
    """The definition says that the variant must not be played, and why."""


class InvalidPosition(VariantryError):
    """A FEN is malformed, or shows a position that the rules cannot reach."""


class IllegalMove(VariantryError):
    """A move is refused. `text` is what was asked for and `reason` is the cause."""

    def __init__(self, text: str, reason: str) -> None:
        super().__init__(text, reason)
        self.text = text
        self.reason = reason

    def __str__(self) -> str:
        return f"cannot play {quote(self.text)}: {self.reason}"


class UnreadableMove(IllegalMove):
    """The text is not a move in any of the notations tried."""


class AmbiguousMove(IllegalMove):
    """The text fits several legal moves."""


class RecordError(VariantryError):
    """A game record cannot be read or written.

    `reason` says why. `file`, `line`, `game` and `move` say where, as far as they are known.
    """

    def __init__(
        self,
        reason: str,
        file: str = "",
        *,
        line: int | None = None,
        game: int | None = None,
        move: str = "",
    ) -> None:
        super().__init__(reason)
        self.reason, self.file, self.line, self.game, self.move = reason, file, line, game, move

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        parts = (place, f"game {self.game}" * bool(self.game), self.move and f"move {self.move}")
        return ": ".join(filter(None, (*parts, self.reason)))


class Refused(VariantryError):
    """A match refuses an action, or cannot be made or opened. `code` is stable across releases."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class PluginError(VariantryError):
    """A plugin is malformed, or one of its hooks raised."""


class UnknownName(VariantryError, ValueError):
    """A call names a side or piece that the variant lacks. In a hook, the rule is at fault."""


def quote(text: object) -> str:
    """Show a stranger's text briefly, with control characters escaped."""
    if not isinstance(text, str):
        return repr(text)[:80]
    return '"' + repr(text[:80])[1:-1] + ("..." if len(text) > 80 else "") + '"'


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    names = {option.lower(): option for option in known}
    return next((names[n] for n in get_close_matches(name[:80].lower(), names, n=1)), None)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such name, and offer the nearest one or the whole choice."""
    names = list(known)
    message = f"no {what} {quote(name)}"
    if close := nearest(name, names):
        return f"{message}; did you mean {quote(close)}?"
    if 0 < len(names) <= 16:
        return f"{message}; choose from {', '.join(quote(n)[1:-1] for n in names)}"
    return message
