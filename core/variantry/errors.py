"""The error types, and the wording that their messages share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from .messages import Message, because, coded

Key = tuple[str | int, ...]
MAX_PROBLEMS = 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class VariantryError(Exception):
    """The base of every error that bad input or a broken plugin can cause.

    Its `code`, such as "illegal_move", is for programs, and stays the same in every release. The
    wording of its `message` may change.
    """

    code = "bad_request"

    @property
    def message(self) -> str:
        """The same text as `str(error)`. If it is for players, it can be translated."""
        text = str(self)
        return next(
            (each for each in self.args if isinstance(each, Message) and each == text), text
        )


@dataclass(frozen=True)
class Problem:
    """One error or warning about a definition.

    `message` says what is wrong. `file` and `line` say where, and so does `column` if one character
    is at fault. `key` is the path to the value, such as `("pieces", "rook", "moves")`. If `warning`
    is true, the file still loads.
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
        return printable(": ".join(part for part in parts if part))


class DefinitionError(VariantryError):
    """A variant cannot be found, or its definition has errors. `problems` holds each of them as a
    `Problem`.
    """

    code = "bad_definition"

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class VariantDisabled(VariantryError):
    """The definition has the key `disabled`, so the variant must not be played. The message gives
    the reason.
    """

    code = "variant_disabled"


class InvalidPosition(VariantryError):
    """A FEN is written wrongly, or it shows a position that the rules do not allow."""

    code = "bad_position"


class IllegalMove(VariantryError):
    """A move cannot be played. `text` is the move as it was given. `reason` is a `Message` that
    says why, and has a `code` and `parameters` for programs.
    """

    code = "illegal_move"

    def __init__(self, text: str, reason: str) -> None:
        super().__init__(text, reason)
        self.text = text
        self.reason = coded(reason, self.code)

    @property
    def message(self) -> str:
        move, reason = quote(self.text)[1:-1], self.reason
        return because(reason.code, 'cannot play "{move}": {reason}', move=move, reason=reason)

    def __str__(self) -> str:
        return self.message[:]


class UnreadableMove(IllegalMove):
    """The text is not a move in any of the notations that were tried."""

    code = "unreadable_move"


class AmbiguousMove(IllegalMove):
    """The text could mean more than one legal move. `moves` holds the coordinates of each."""

    code = "ambiguous_move"
    moves: tuple[str, ...] = ()


class RecordError(VariantryError):
    """A game record cannot be read or written.

    `reason` says why. `file`, `line`, `game` and `move` say where, as far as that is known.
    """

    code = "bad_record"

    def __init__(
        self,
        reason: str,
        file: str = "",
        *,
        line: int | None = None,
        game: int | None = None,
        move: str = "",
    ) -> None:
        super().__init__(reason := reason[:])  # a record's notes are stored, as plain text
        self.reason, self.file, self.line, self.game, self.move = reason, file, line, game, move

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        place = f"line {place}" if self.line and not self.file else place
        parts = (place, f"game {self.game}" * bool(self.game), self.move and f"move {self.move}")
        return ": ".join(filter(None, (*parts, self.reason)))


class Refused(VariantryError):
    """A match refuses an action, or it cannot be created or loaded. `code` says which kind of
    refusal it is, such as "not_your_turn", and `reason` explains it.
    """

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class PluginError(VariantryError):
    """A plugin is written wrongly, or one of its hooks raised an exception."""

    code = "broken_plugin"


class UnknownName(VariantryError, ValueError):
    """A call names a side or piece that the variant lacks. In a hook, the rule is at fault."""


def quote(text: object) -> str:
    """Text from a user in quotation marks, shortened, and with control characters escaped."""
    if not isinstance(text, str):
        return repr(text)[:80]
    return '"' + repr(text[:80])[1:-1] + ("..." if len(text) > 80 else "") + '"'


def printable(text: str) -> str:
    """The text with each control character written out, as in \\x1b. Lines and tabs stay."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text.replace("\r\n", "\n"))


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
