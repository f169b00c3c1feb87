"""The Western notation for shogi: `P-7f`, `Bx2b+`, `S*5e`, `G6i-5h`, `N-3c=`.

Ranks may also be read as numbers, as pychess writes them: `P-76`.
"""

import re
from collections.abc import Sequence

from variantry import Move, Notation, Position, Variant

from .promotions import why_not_promoted


class Hodges(Notation):
    name = "hodges"

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        board = variant.board
        self.cells = {name: cell for cell, name in enumerate(board.names)}
        if board.file_names[0].isdigit() and max(board.files, board.ranks) <= 9:
            for name, each in list(self.cells.items()):
                self.cells.setdefault(f"{name[0]}{board.ranks - board.rank(each)}", each)
        cell = "|".join(sorted(self.cells, key=len, reverse=True))
        self.pattern = re.compile(rf"(\+?[A-Z])({cell})?([-x*@'’]?)({cell})([-+=]?)[!?#]*")

    def write(self, position: Position, move: Move) -> str:
        names = self.variant.board.names
        if move.piece is None or move.target is None or move.tag == "place":
            return str(move)
        if move.origin is None:
            return f"{(move.becomes or move.piece).letter}*{names[move.target]}"
        similar_moves = [
            other
            for other in position.legal_moves()
            if other.target == move.target and other.piece and other.piece.name == move.piece.name
        ]
        origins = {other.origin for other in similar_moves} - {None}
        ending = str(move).removeprefix(names[move.origin] + names[move.target])
        if ending not in ("", "+", "-"):  # a move that shogi does not have
            return str(move)
        if not ending and any(o.origin == move.origin and o.becomes for o in similar_moves):
            ending = "="
        origin = names[move.origin] if len(origins) > 1 else ""
        return f"{move.piece.letter}{origin}{'-x'[move.captures]}{names[move.target]}{ending}"

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        match = self.pattern.fullmatch(text)
        if match is None:
            return [move for move in moves if str(move) == text] or None
        letter, origin, separator, target, ending = match.groups()
        fits = [m for m in moves if m.target == self.cells[target] and m.piece and not m.via]
        if separator and separator in "*@'’":
            return [
                m
                for m in fits
                if m.origin is None and (p := m.becomes or m.piece) and p.letter == letter
            ]
        return [
            move
            for move in fits
            if move.origin is not None
            and (origin is None or self.cells[origin] == move.origin)
            and move.piece is not None
            and move.piece.letter == letter
            and (move.captures or separator != "x")
            and (str(move).endswith(ending) if ending in ("+", "-") else move.becomes is None)
        ]

    def why_no_move(self, position: Position, text: str) -> str | None:
        text = text.rstrip("!?#")
        plain = text.endswith("+") and self.read(position, text[:-1], position.legal_moves())
        return why_not_promoted(self.variant, plain, "") if plain else None
