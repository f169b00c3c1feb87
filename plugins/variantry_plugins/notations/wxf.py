"""The World Xiangqi Federation's notation: C2=5, h8+7, +R+2, 15+1."""

import re

from .relative import SOLDIER, MoveParts, Query, RelativeNotation

# The first letter of each is the one that is written. All of them are read.
_LETTERS = {
    "general": "KG",
    "advisor": "A",
    "elephant": "EB",
    "horse": "HN",
    "chariot": "R",
    "cannon": "C",
    SOLDIER: "PS",
}
_DIRECTIONS = "+-="
_FRONT_MIDDLE_REAR = "+=-"
_MOVE = re.compile(r"(.{2,3})([-+=])([1-9])")
_SUBJECT = re.compile(r"([-+=])?([A-Z])([-+=]|[A-E])?([1-9])?")


class Wxf(RelativeNotation):
    name = "wxf"

    def write_parts(self, parts: MoveParts) -> str | None:
        if parts.piece.name not in _LETTERS:
            return None
        letter = _LETTERS[parts.piece.name][0]
        letter = letter if parts.piece.side == self.variant.sides[0] else letter.lower()
        if not parts.needs_place:
            subject = f"{letter}{parts.file}"
        elif parts.count > 2 or parts.tandems > 1:
            subject = f"{parts.place}{parts.file}"
        else:
            subject = _FRONT_MIDDLE_REAR[parts.front_or_rear] + letter
        return f"{subject}{_DIRECTIONS[parts.direction]}{parts.number}"

    def parse(self, text: str) -> Query | None:
        move = _MOVE.fullmatch(text.upper().replace(".", "=").replace("–", "-"))
        if move is None:
            return None
        direction, number = _DIRECTIONS.index(move[2]), int(move[3])
        if re.fullmatch("[1-9]{2}", move[1]):
            return Query([SOLDIER], direction, number, int(move[1][1]), place=int(move[1][0]))
        subject = _SUBJECT.fullmatch(move[1])
        if subject is None or (subject[1] and subject[3]):
            return None
        names = [name for name, letters in _LETTERS.items() if subject[2] in letters]
        mark, file = subject[1] or subject[3], int(subject[4]) if subject[4] else None
        if not names:
            return None
        if mark and mark.isalpha():
            return Query(names, direction, number, file, ordinal="ABCDE".index(mark) + 1)
        return Query(
            names, direction, number, file, _FRONT_MIDDLE_REAR.index(mark) if mark else None
        )
