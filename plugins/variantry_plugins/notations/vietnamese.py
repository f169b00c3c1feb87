"""Xiangqi's Vietnamese notation: P2-5, M8.7, Xt.2, and spelt out as Pháo 2 bình 5."""

import re

from .relative import SOLDIER, MoveParts, Query, RelativeNotation

# The first spelling of each is the one that is written. All of them are read.
_PIECES = {
    "general": ("Tg", "tướng", "soái", "tuong"),
    "advisor": ("S", "sĩ", "sỹ", "si"),
    "elephant": ("T", "v", "tượng", "voi", "tịnh", "tuong"),
    "horse": ("M", "mã", "ma"),
    "chariot": ("X", "xe"),
    "cannon": ("P", "pháo", "phao"),
    SOLDIER: ("B", "c", "binh", "tốt", "chốt", "tot"),
}
_DIRECTIONS = (
    (".", "tấn", "tiến", "tan", "tien"),
    ("/", "thoái", "lui", "thoai"),
    ("-", "–", "bình", "binh"),
)
_FRONT_MIDDLE_REAR = (("t", "trước", "truoc"), ("g", "giữa", "giua"), ("s", "sau"))


def _any_of(*groups: tuple[str, ...]) -> str:
    words = sorted({word.lower() for group in groups for word in group}, key=len, reverse=True)
    return "|".join(map(re.escape, words))


_MOVE = re.compile(
    f"({_any_of(*_PIECES.values())})(?:({_any_of(*_FRONT_MIDDLE_REAR)})|([1-9])(?=[1-9]))?([1-9])?"
    f"({_any_of(*_DIRECTIONS)})([1-9])"
)


def _index(groups: tuple[tuple[str, ...], ...], word: str) -> int:
    return next(index for index, group in enumerate(groups) if word in group)


class Vietnamese(RelativeNotation):
    name = "vietnamese"

    def write_parts(self, parts: MoveParts) -> str | None:
        if parts.piece.name not in _PIECES:
            return None
        if not parts.needs_place:
            which = str(parts.file)
        elif parts.count > 3:
            which = f"{parts.place}{parts.file}"
        else:
            which = _FRONT_MIDDLE_REAR[parts.front_or_rear][0] + (
                str(parts.file) if parts.tandems > 1 else ""
            )
        return (
            f"{_PIECES[parts.piece.name][0]}{which}{_DIRECTIONS[parts.direction][0]}{parts.number}"
        )

    def parse(self, text: str) -> Query | None:
        move = _MOVE.fullmatch(text.lower().replace(" ", ""))
        if move is None or not (move[2] or move[4]):
            return None
        piece, front_or_rear, place, file, direction, number = move.groups()
        return Query(
            [name for name, words in _PIECES.items() if piece in map(str.lower, words)],
            _index(_DIRECTIONS, direction),
            int(number),
            int(file) if file else None,
            _index(_FRONT_MIDDLE_REAR, front_or_rear) if front_or_rear else None,
            int(place) if place else None,
        )
