"""Coordinates as outside engines write them, whatever names the board gives its cells."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from string import ascii_lowercase
from typing import ClassVar

from variantry import Move, Notation, Position, Variant


class _EngineCoordinates(Notation):
    drop_sign: ClassVar[str]
    pattern: ClassVar[str]

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        board = variant.board
        if board.layers > 1:
            raise ValueError("it has no names for the cells of a second layer")
        self.names = {
            name: self.cell_name(board.file(cell), board.rank(cell))
            for cell, name in enumerate(board.names)
        }
        self.board_names = re.compile(
            "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        )

    @abstractmethod
    def cell_name(self, file: int, rank: int) -> str: ...

    def write(self, position: Position, move: Move) -> str:
        text = self.board_names.sub(lambda name: self.names[name[0]], str(move))
        return re.sub("(?<=[A-Z])[@*]", self.drop_sign, text)

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        found = [move for move in moves if self.write(position, move).lower() == text.lower()]
        # A rule may give its moves any text, such as a roll's, so the pattern cannot come first.
        return found if found or re.search(self.pattern, text) or text == "pass" else None


class Uci(_EngineCoordinates):
    """The cell a1 is the first side's near left corner. A drop is written `P@e4`."""

    name = "uci"
    drop_sign = "@"
    pattern = r"^(\+?[A-Za-z]?@|[a-z][0-9]+)?[a-z][0-9]+.?$"

    def cell_name(self, file: int, rank: int) -> str:
        return f"{ascii_lowercase[file]}{rank + 1}"


class Usi(_EngineCoordinates):
    """The cell 1a is the first side's far right corner. A drop is written `P*5e`."""

    name = "usi"
    drop_sign = "*"
    pattern = r"^(\+?[A-Za-z]\*|@|[0-9]+[a-z])?[0-9]+[a-z].?$"

    def cell_name(self, file: int, rank: int) -> str:
        board = self.variant.board
        return f"{board.files - file}{ascii_lowercase[board.ranks - 1 - rank]}"
