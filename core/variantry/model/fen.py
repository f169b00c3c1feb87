"""The text of a FEN. The core reads the board, the turn and the move number; rules do the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import InvalidPosition, quote
from .board import Board
from .piece_set import PieceSet
from .placement import as_text

MAX_LENGTH = 8192
_ITEM = re.compile(r"([1-9][0-9]?)|\+?.[^\w+*]?", re.ASCII | re.DOTALL)
_NUMBER = re.compile(r"[0-9]{1,9}")
_RESERVE = re.compile(r"(.*)\[([^\[\]]*)\]")


@dataclass
class Fen:
    """The fields of a FEN that rules read and write.

    A FEN has the form `board[reserve] turn rights square extras counter number`. In
    `8/8/8[Qn] w KQ e3 3+3 0 1`, `reserve` is "Qn", `rights` is "KQ", `square` is "e3", `extras` is
    `["3+3"]` and `counter` is 0. `square` may name several cells. An extra field has no spaces.
    `rights` is None when the FEN has only its board field.

    A rule that reads `reserve` sets it to None, and a rule that reads an extra field removes it
    with `take`. If either is left over when all rules have read, the FEN is refused.
    """

    reserve: str | None = None
    rights: str | None = "-"
    square: str = "-"
    extras: list[str] = field(default_factory=list)
    counter: int = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Remove the first extra field that the regular expression matches whole, and return
        the match. For example, `fen.take("moves=([0-9])")` reads the field `moves=1`.
        """
        for extra in self.extras:
            if match := re.fullmatch(pattern, extra):
                self.extras.remove(extra)
                return match
        return None


class ParsedFen(NamedTuple):
    placement: bytes
    side: int
    fields: Fen
    number: int


class FenFormat:
    """Reads and writes the FENs of one variant."""

    def __init__(self, board: Board, pieces: PieceSet) -> None:
        self._board = board
        self._sides = sides = pieces.sides.names
        self._codes = {token: piece.code for token, piece in pieces.by_token.items()}
        self._tokens = [" ", *(piece.token for piece in pieces.all)]
        # The first side is "w" and the second "b", unless their names say the opposite.
        self._turn_letters = "bw" if sides[0] == "black" or sides[1] == "white" else "wb"

    def write(self, placement: bytes, side: int, fen: Fen, number: int) -> str:
        board = self.write_placement(placement)
        if fen.reserve is not None:
            board += f"[{fen.reserve}]"
        extras = "".join([f"{extra} " for extra in fen.extras]) if fen.extras else ""
        fields = f"{self._turn_letters[side]} {fen.rights or '-'} {fen.square}"
        return f"{board} {fields} {extras}{fen.counter} {number}"

    def write_placement(self, placement: bytes) -> str:
        return as_text(placement, self._board.files, self._tokens)

    def read(self, text: str) -> ParsedFen:
        fields = text.split()
        if not fields:
            raise InvalidPosition("the FEN is empty")
        placement, reserve = read_placement(self._board, self._codes, fields[0])
        side = self._read_turn(fields[1]) if fields[1:] else 0
        fen, number = self._read_fields(fields[2:])
        fen.reserve = reserve
        if len(fields) == 1:
            fen.rights = None
        return ParsedFen(placement, side, fen, number)

    def read_placement(self, text: str) -> bytes:
        """The board field alone, which needs no rule to be ready."""
        return read_placement(self._board, self._codes, (text.split() or [""])[0])[0]

    def _read_turn(self, text: str) -> int:
        for spellings in (list(self._turn_letters), [side[0] for side in self._sides]):
            if text.lower() in spellings:
                return spellings.index(text.lower())
        letters = " or ".join(self._turn_letters)
        raise InvalidPosition(f"the side to move must be {letters}, not {quote(text)}")

    def _read_fields(self, fields: list[str]) -> tuple[Fen, int]:
        fen = Fen()
        if fields and re.fullmatch("-|[A-Za-z]+", fields[0]):
            fen.rights = fields.pop(0)
            if fields and (re.fullmatch(r"-|[A-Za-z][^=]*|([0-9][A-Za-z])+", fields[0])):
                fen.square = fields.pop(0)
        if fen.square != "-" and None in map(self._board.cell, self._board.split(fen.square)):
            raise InvalidPosition(f"{quote(fen.square)} is not on the board")
        numeric = [text for text in fields if _NUMBER.fullmatch(text)]
        numbers = [int(text) for text in numeric[-2:]]
        fen.extras = [text for text in fields if not _NUMBER.fullmatch(text)] + numeric[:-2]
        fen.counter = numbers[0] if numbers else 0
        return fen, max([1, *numbers[1:]])

    def require_all_read(self, fen: Fen, variant_name: str) -> None:
        """Raise InvalidPosition for a field that no rule has taken."""
        if fen.reserve is not None:
            raise InvalidPosition(
                f"the board has {self._board.ranks} ranks, and no rule of {variant_name} reads "
                f"the {quote(fen.reserve)} after them"
            )
        if fen.extras and _NUMBER.fullmatch(fen.extras[0]):
            raise InvalidPosition(f"a FEN ends with two numbers, not {len(fen.extras) + 2}")
        if fen.extras:
            field = quote(fen.extras[0])
            raise InvalidPosition(f"no rule of {variant_name} reads the field {field}")


def read_placement(board: Board, codes: Mapping[str, int], text: str) -> tuple[bytes, str | None]:
    """The board field as a placement, and the reserve in brackets or as one more rank."""
    bracketed = _RESERVE.fullmatch(text)
    rows = (bracketed[1] if bracketed else text).split("/")
    reserve = bracketed[2] if bracketed else None
    if reserve is None and len(rows) == board.ranks + 1 and not re.search("[0-9]", rows[-1]):
        reserve = rows.pop()
    if len(rows) != board.ranks:
        raise InvalidPosition(f"the board needs {board.ranks} ranks, not {len(rows)}")
    placement = b""
    for rank, row in zip(reversed(board.rank_names), rows, strict=True):
        cells = bytearray()
        for item in _ITEM.finditer(row):
            if item[1]:
                cells += bytes(int(item[1]))
            elif item[0] in codes:
                cells.append(codes[item[0]])
            else:
                letters = " ".join(token for token in codes if token[-1:].isupper())
                raise InvalidPosition(
                    f"{quote(item[0])} on rank {rank} is not a piece; the letters are {letters}"
                )
        if len(cells) != board.files:
            raise InvalidPosition(f"rank {rank} needs {board.files} cells, not {len(cells)}")
        placement = bytes(cells) + placement
    return placement, reserve
