"""What a text in SAN says about a move, before any position is looked at."""

import re
from collections.abc import Mapping
from functools import lru_cache

from variantry import Board, Variant

from .san_query import Query

_TRAILING_SIGNS = re.compile(r"(?:[\s+#!?‡†\ufe0e\ufe0f]|(?<![A-Za-z])e\.?p\.?)+$")


class Grammar:
    """`parse(text)` gives the text without signs such as + and !, and its meaning. That is a Query,
    a castling, or None. A castling's groups are the O-O, and the sign and place of a gated piece.

    `has_usual_names` says if each cell of `board` is named by its file and rank alone.
    """

    def __init__(
        self,
        variant: Variant,
        board: Board,
        kinds_by_sign: Mapping[str, set[str]],
        letterless_kind: str,
        has_usual_names: bool,
    ) -> None:
        self.variant, self.board = variant, board
        self.kinds_by_sign, self.letterless_kind = kinds_by_sign, letterless_kind
        files = "".join(board.file_names)
        sign = "|".join(map(re.escape, sorted(kinds_by_sign, key=len, reverse=True)))
        lower = "|".join(re.escape(s.lower()) for s in kinds_by_sign if s.lower() not in files)
        either = f"{sign}|{lower}" if lower else sign
        cell = f"[{files}][0-9]{{1,2}}"
        origin = f"(?P<file>[{files}])??(?P<rank>[0-9]{{1,2}})?"
        if not has_usual_names:
            cell = "|".join(map(re.escape, sorted(board.names, key=len, reverse=True)))
            origin, either = f"(?P<origin>{cell})??", sign
        target = f"(?P<target>{cell})"
        self.castle = re.compile(
            f"([O0](?:[-–]?[O0]){{1,2}})(?:/({sign})({cell}|[{files}])?)?", re.I
        )
        self.drop = re.compile(f"(?P<piece>(?i:{sign}))?@{target}")
        # On a board with a file x, "x" is a capture wherever it can be one.
        self.pattern = re.compile(
            f"(?P<piece>{either})?{origin}"
            f"(?:(?P<takes>[x:×])(?P<victim>{sign})?|-)?{target}"
            f"(?:[=/(]?(?P<becomes>(?i:{sign}))\\)?)?"
        )
        self.parse = lru_cache(4096)(self._parse)

    def _parse(self, text: str) -> tuple[str, Query | re.Match[str] | None]:
        text = _TRAILING_SIGNS.sub("", text).replace("\ufe0e", "").replace("\ufe0f", "")
        if castle := self.castle.fullmatch(text):
            return text, castle
        match = self.drop.fullmatch(text) or self.pattern.fullmatch(text)
        target = match and self.board.cell(match["target"])
        if match is None or target is None:
            return text, None
        parts = match.groupdict()
        file, rank, origin = parts.get("file"), parts.get("rank"), parts.get("origin")
        names = self.kinds_of(parts["piece"]) or {self.letterless_kind}
        # "e5" is a push, never a capture on e5.
        is_push = self.letterless_kind in names and not (file or origin)
        is_coordinates = (origin or (file and rank)) and not parts["piece"]
        return text, Query(
            target,
            set(self.variant.kinds) if is_coordinates else names,
            "@" in text,
            self.board.read([origin]) if origin else self._cells_on(file, rank),
            True if parts.get("takes") else False if is_push else None,
            self.kinds_of(parts.get("victim")),
            self.kinds_of(parts.get("becomes")),
        )

    def _cells_on(self, file: str | None, rank: str | None) -> frozenset[int] | None:
        if not (file or rank):
            return None
        board = self.board
        return frozenset(
            cell
            for cell in board.cells
            if file in (None, board.file_names[board.file(cell)])
            and rank in (None, board.rank_names[board.rank(cell)])
        )

    def kinds_of(self, sign: str | None) -> set[str]:
        """The names of the kinds that the sign stands for. An unknown sign gives {""}."""
        if sign is None:
            return set()
        return self.kinds_by_sign.get(sign) or self.kinds_by_sign.get(sign.upper()) or {""}
