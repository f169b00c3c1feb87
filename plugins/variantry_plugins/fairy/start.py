"""The fields of a startFen after its board, as the engine reads them."""

import re
from typing import NamedTuple

from .ini import Unsupported

_COUNTERS = re.compile(
    r"(?:(?P<left>[0-9]\+[0-9])(?: |$))?"
    r"(?:(?P<clock>[0-9]{1,6})(?: (?P<number>[0-9]{1,6})(?: \+(?P<given>[0-9]\+[0-9]))?)?)?"
)


class Start(NamedTuple):
    """`checks` are those that each side still needs. `square` may be a counting rule's limit."""

    turn: str
    rights: str
    square: str
    checks: tuple[int, ...]
    clock: int
    number: int


def read_start(fen: str, counts_checks: bool, counts_down: bool) -> Start:
    board, *fields = fen.split(" ")
    if "" in fields or "\t" in fen:
        raise Unsupported("startFen", "Fairy-Stockfish needs exactly one space between its fields")
    turn = fields.pop(0) if fields else "b" if board.endswith("b") else "w"
    if turn not in ("w", "b") or (turn == "b" and " " not in fen):
        raise Unsupported("startFen", "the board must be followed by the side to move, w or b")
    rights = square = "-"
    if fields and not fields[0][0].isdigit():
        rights = fields.pop(0)
        if fields and (counts_down or not fields[0][0].isdigit()):
            square = fields.pop(0)
        elif fields:  # the engine takes one character for the missing en passant field
            fields = " ".join(fields)[1:].split()
    found = _COUNTERS.fullmatch(" ".join(fields))
    if found is None:
        raise Unsupported(
            "startFen",
            'Fairy-Stockfish would misread its counters; it takes "w KQkq - 3+3 0 1" or '
            '"w KQkq - 0 1 +0+0", with at most 9 checks',
        )
    checks = tuple(map(int, (found["left"] or "1+1").split("+")))
    clock, number = int(found["clock"] or 0), int(found["number"] or 1)
    if found["left"] and not counts_checks:  # it then takes them for the two numbers
        clock, number = checks
    if found["given"]:
        checks = tuple(max(0, 3 - int(count)) for count in found["given"].split("+"))
    return Start(turn, rights, "-" if square == "0" else square, checks, clock, max(1, number))
