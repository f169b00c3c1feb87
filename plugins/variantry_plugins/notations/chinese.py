"""Xiangqi's Chinese notation: 炮二平五, 马８进７, 前车进二."""

import re
from collections.abc import Sequence

from variantry import Move, Position, Variant

from .relative import SOLDIER, MoveParts, Query, RelativeNotation

# Red's moves are written with the first glyph and Black's with the second. All of them are read.
_GLYPHS = {
    "general": "帅将",
    "advisor": "仕士",
    "elephant": "相象",
    "horse": "马马傌",
    "chariot": "车车俥",
    "cannon": "炮炮砲包",
    SOLDIER: "兵卒",
}
_DIRECTIONS = "进退平"
_DRAWS = {"turned": "翻", "taken": "吃"}  # what a face-down piece turns out to be, as in 翻车
_FRONT_MIDDLE_REAR = "前中后"
_NUMERALS = "一二三四五六七八九"
_WIDE_DIGITS = "１２３４５６７８９"
_SIMPLIFIED, _TRADITIONAL = "帅将马车进后", "帥將馬車進後"
_NORMALISE = str.maketrans(_TRADITIONAL + _NUMERALS, _SIMPLIFIED + "123456789", " ")
_MOVE = re.compile(
    f"([{_FRONT_MIDDLE_REAR}1-9])?([{''.join(_GLYPHS.values())}])?([1-9])?([{_DIRECTIONS}])([1-9])"
)


class Chinese(RelativeNotation):
    """`chinese:traditional` writes traditional characters. Both kinds are always read."""

    name = "chinese"
    has_dialects = True

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        if dialect not in ("", "traditional"):
            raise ValueError('its only dialect is "traditional"')
        self.script = str.maketrans(_SIMPLIFIED, _TRADITIONAL if dialect else _SIMPLIFIED)

    def write(self, position: Position, move: Move) -> str:
        word, _, name = str(move).partition(":")
        if move.tag != "chance" or word not in _DRAWS or name not in _GLYPHS:
            return super().write(position, move)
        # The turn has already passed from the side that moved the piece, or captured it.
        second = (position.turn == self.variant.sides[0]) == (word == "turned")
        return (_DRAWS[word] + _GLYPHS[name][second]).translate(self.script)

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        if len(text) != 2 or text[0] not in _DRAWS.values():
            return super().read(position, text, moves)
        word, glyph = next(w for w in _DRAWS if _DRAWS[w] == text[0]), text[1].translate(_NORMALISE)
        meant = [f"{word}:{name}" for name, glyphs in _GLYPHS.items() if glyph and glyph in glyphs]
        return [move for move in moves if str(move) in meant]

    def write_parts(self, parts: MoveParts) -> str | None:
        if parts.piece.name not in _GLYPHS or parts.ordinal > 9:
            return None
        second = parts.piece.side != self.variant.sides[0]
        glyph, digits = _GLYPHS[parts.piece.name][second], _WIDE_DIGITS if second else _NUMERALS
        if not parts.needs_place:
            subject = glyph + digits[parts.file - 1]
        elif parts.count > 3 or parts.tandems > 1:
            subject = _NUMERALS[parts.ordinal - 1] + glyph
        else:
            subject = _FRONT_MIDDLE_REAR[parts.front_or_rear] + glyph
        text = subject + _DIRECTIONS[parts.direction] + digits[parts.number - 1]
        return text.translate(self.script)

    def parse(self, text: str) -> Query | None:
        move = _MOVE.fullmatch(text.translate(_NORMALISE))
        if move is None:
            return None
        mark, glyph, file, direction, number = move.groups()
        if sum(part is not None for part in (mark, glyph, file)) < 2:
            return None
        names = [name for name, glyphs in _GLYPHS.items() if (glyph or "兵") in glyphs]
        stated = names, _DIRECTIONS.index(direction), int(number), int(file) if file else None
        if mark and mark.isdigit():
            return Query(*stated, ordinal=int(mark)) if glyph else Query(*stated, place=int(mark))
        return Query(*stated, _FRONT_MIDDLE_REAR.index(mark) if mark else None)
