"""The form of FEN that draughts programs use."""

import re
from collections.abc import Iterator

from variantry import InvalidPosition, Options, Piece, Position, Rule, hookimpl, quote

from ... import roles
from ...support.square_numbers import has_letters, square_numbers, white_side

_FEN = re.compile(r"([WB?]):(.*?)\.?")
_ITEM = re.compile(r"(K?)(?:([0-9]{1,4})(?:-K?([0-9]{1,4}))?|([A-Z][0-9]{1,2}))")
_COUNTER = re.compile(r"[HF][0-9]{1,9}")


class PdnFen(Rule[Options], roles.FenDialect):
    """Adds the form of FEN that draughts programs use, such as `W:W31-50,K3:B1-20`.

    It gives the side to move, and then the squares of White's and of Black's pieces. A `K` marks a
    king. You can give one wherever a FEN is accepted, and `info()["pdn_fen"]` gives a position's.

    If the first notation is `alphanumeric`, the squares are written as in `W:Wc3,Kd4:Bf6`.

    The rule does nothing unless two sides play on a square grid, with the pieces `man` and `king`.
    They must also keep to one colour, or have that notation.
    """

    name = "pdn_fen"
    max_sides = 8
    any_board = True
    once = True
    dialect = "pdn_fen"

    @hookimpl
    def prepare(self) -> None:
        variant, white = self.variant, white_side(self.variant)
        self.numbers = square_numbers(variant) if variant.kinds.keys() == {"man", "king"} else {}
        self.applies = bool(self.numbers)
        self.cells = {number: cell for cell, number in self.numbers.items()}
        self.colours = {"W": white, "B": variant.opponent(white)}

    @hookimpl
    def translate_fen(self, text: str) -> str | None:
        match = _FEN.fullmatch("".join(text.split()).upper()) if self.numbers else None
        if match is None:
            return None
        if match[1] == "?":
            raise InvalidPosition("the side to move must be W or B, not ?")
        setup, counters = self.variant.blank(), {"H": "0", "F": "1"}
        setup.give_turn(self.colours[match[1]])
        for field in filter(None, match[2].split(":")):
            if _COUNTER.fullmatch(field):  # Lidraughts adds the two numbers of a chess FEN
                counters[field[0]] = field[1:]
                continue
            for cell, piece in self._pieces(field):
                if setup.at(cell):
                    raise InvalidPosition(f"square {self.numbers[cell]} is listed twice")
                setup.put(cell, piece)
        board, turn, *_ = setup.freeze().fen().split()
        return f"{board} {turn} - - {counters['H']} {counters['F']}"

    def _pieces(self, field: str) -> Iterator[tuple[int, Piece]]:
        if field[0] not in self.colours:
            raise InvalidPosition(f"a list of squares begins with W or B, unlike {quote(field)}")
        for text in filter(None, field[1:].split(",")):
            item = _ITEM.fullmatch(text)
            if item is None:
                raise InvalidPosition(f"{quote(text)} is not like 31, K31 or 31-50")
            if item[4]:
                cell = self.variant.board.cell(item[4])
                first = last = 0 if cell is None else self.numbers.get(cell, 0)
            else:
                first, last = int(item[2]), int(item[3] or item[2])
            if not 1 <= first <= last <= len(self.cells):
                raise InvalidPosition(
                    f"{quote(text)} is not among the squares 1 to {len(self.cells)}"
                )
            piece = self.variant.piece("king" if item[1] else "man", self.colours[field[0]])
            yield from ((self.cells[number], piece) for number in range(first, last + 1))

    def text_of(self, position: Position) -> str:
        fields = {side: list[str]() for side in self.colours.values()}
        names = self.variant.board.names if has_letters(self.variant) else self.numbers
        for cell in self.numbers:
            if (piece := position.at(cell)) and piece.side:
                fields[piece.side].append(f"{'K' * (piece.name == 'king')}{names[cell]}")
        lists = (colour + ",".join(fields[side]) for colour, side in self.colours.items())
        return ":".join(["W" if position.turn == self.colours["W"] else "B", *lists])
