"""FEN both ways. The core owns the board, the turn and the move number; rules own the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from ..errors import InvalidPosition, quote
from .board import Board
from .placement import as_text

if TYPE_CHECKING:
    from ..game.position import Position
    from ..game.variant import Variant

MAX_LENGTH = 8192
_ITEM = re.compile(r"([1-9][0-9]?)|\+?.[^\w+*]?", re.ASCII | re.DOTALL)
_NUMBER = re.compile(r"[0-9]{1,9}")
_RESERVE = re.compile(r"(.*)\[([^\[\]]*)\]")


@dataclass
class Fen:
    """The fields of `board[reserve] turn rights square extras counter number` that rules use.

    A rule that reads `reserve` sets it to None, and `take`s its extras: what is left over is
    an error. `rights` is None when the board field stands alone. `square` may name several cells.
    `extras` is a list of texts without spaces, `counter` is a number, and the others are text.
    """

    reserve: str | None = None
    rights: str | None = "-"
    square: str = "-"
    extras: list[str] = field(default_factory=list)
    counter: int = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Remove and return the first extra field that matches the pattern whole."""
        for extra in self.extras:
            if match := re.fullmatch(pattern, extra):
                self.extras.remove(extra)
                return match
        return None


def write_fen(position: "Position") -> str:
    variant = position.variant
    fen = Fen()
    variant._hooks.collect("write_fen", position, fen)
    board = write_placement(variant, position.placement)
    if fen.reserve is not None:
        board += f"[{fen.reserve}]"
    extras = "".join([f"{extra} " for extra in fen.extras]) if fen.extras else ""
    fields = f"{turn_letters(variant)[position._side]} {fen.rights or '-'} {fen.square}"
    return f"{board} {fields} {extras}{fen.counter} {position.number}"


def write_placement(variant: "Variant", placement: bytes) -> str:
    return as_text(placement, variant.board.files, variant._tokens)


def turn_letters(variant: "Variant") -> str:
    """The first side is "w" and the second "b", unless their names say the opposite."""
    return "bw" if variant.sides[0] == "black" or variant.sides[1] == "white" else "wb"


def read_fen(variant: "Variant", text: str, random: Random | None = None) -> "Position":
    """Build and check a position. With `random` it is a start, which rules may arrange."""
    position = read_unchecked(variant, text, random)
    if cause := variant._hooks.first("reject", position):
        raise InvalidPosition(cause)
    return position


def read_unchecked(variant: "Variant", text: str, random: Random | None = None) -> "Position":
    if len(text) > MAX_LENGTH:
        raise InvalidPosition(f"the FEN is longer than {MAX_LENGTH} characters")
    text = text.removeprefix("\ufeff").strip()
    fields = (variant._hooks.first("translate_fen", text) or text).split()
    if not fields:
        raise InvalidPosition("the FEN is empty")
    placement, reserve = read_placement(variant.board, variant._codes, fields[0])
    setup = variant._engine.blank(placement, _read_turn(variant, fields[1]) if fields[1:] else 0)
    fen, number = _read_fields(variant, fields[2:])
    fen.reserve = reserve
    if len(fields) == 1:
        fen.rights = None
    if random is not None:
        variant._hooks.collect("arrange", setup, random)
    variant._hooks.collect("read_fen", setup, fen)
    if fen.reserve is not None:
        raise InvalidPosition(
            f"the board has {variant.board.ranks} ranks, and no rule of {variant.name} reads "
            f"the {quote(fen.reserve)} after them"
        )
    if fen.extras and _NUMBER.fullmatch(fen.extras[0]):
        raise InvalidPosition(f"a FEN ends with two numbers, not {len(fen.extras) + 2}")
    if fen.extras:
        raise InvalidPosition(f"no rule of {variant.name} reads the field {quote(fen.extras[0])}")
    is_confined = any(kind.within is not None for kind in variant.kinds.values())
    for name, piece in setup.pieces().items() if is_confined else ():
        within = variant.kinds[piece.name].within
        if within is not None and variant.board.cell(name) not in within[piece.side]:
            raise InvalidPosition(f"the {piece} cannot stand on {name}")
    return variant._engine.freeze(setup, number, None, None)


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


def _read_turn(variant: "Variant", text: str) -> int:
    letters = turn_letters(variant)
    for spellings in (list(letters), [side[0] for side in variant.sides]):
        if text.lower() in spellings:
            return spellings.index(text.lower())
    raise InvalidPosition(f"the side to move must be {' or '.join(letters)}, not {quote(text)}")


def _read_fields(variant: "Variant", fields: list[str]) -> tuple[Fen, int]:
    fen = Fen()
    if fields and re.fullmatch("-|[A-Za-z]+", fields[0]):
        fen.rights = fields.pop(0)
        if fields and (fields[0] == "-" or fields[0][0].isalpha()):
            fen.square = fields.pop(0)
    if fen.square != "-" and None in map(variant.board.cell, re.findall(r".[0-9]*", fen.square)):
        raise InvalidPosition(f"{quote(fen.square)} is not on the board")
    numeric = [text for text in fields if _NUMBER.fullmatch(text)]
    numbers = [int(text) for text in numeric[-2:]]
    fen.extras = [text for text in fields if not _NUMBER.fullmatch(text)] + numeric[:-2]
    fen.counter = numbers[0] if numbers else 0
    return fen, max([1, *numbers[1:]])
