"""Long algebraic notation, as chess.com writes four-player chess: h2-h3, Qg1xBk5+, h7-h8=D."""

import re
from collections.abc import Sequence

from variantry import Move, Notation, Piece, Position, Variant

from ..support.sides import checked_by

_CASTLES = {"castle_short": "O-O", "castle_long": "O-O-O"}
_MOVE = re.compile(r"([A-Z])?([a-z][0-9]{1,2})[-x]([A-Z])?([a-z][0-9]{1,2})(?:=([A-Z]))?")


class Lan(Notation):
    """Each move names both of its cells, the piece that moves and the piece that is captured. A
    pawn has no letter. There is a + for each side that is checked, and a # for each put out.
    """

    name = "lan"

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        self.ways = {kind.letter: kind.moves for kind in variant.kinds.values()}

    def write(self, position: Position, move: Move) -> str:
        text = self._without_signs(position, move)
        if self.read(position, text, position.legal_moves()) != [move]:
            text = str(move)
        if move.tag == "chance":
            return text
        after, checked = position.after(move), checked_by(position.trial(move))
        if len(self.variant.sides) == 2:
            return text + ("+" if after.legal_moves() else "#") * len(checked)
        fallen = set(after.out).difference(position.out)
        mated = {s for s in fallen if s in checked or not after.find(self.variant.royals(s))}
        return text + "+" * len(checked) + "#" * len(mated)

    def _without_signs(self, position: Position, move: Move) -> str:
        if move.origin is None or move.target is None or move.tag in _CASTLES:
            return _CASTLES.get(move.tag, str(move))
        names = self.variant.board.names
        sign = "x" + _letter(position.at(move.target)) if move.captures else "-"
        end = f"={move.becomes.letter}" if move.becomes else ""
        return f"{_letter(move.piece)}{names[move.origin]}{sign}{names[move.target]}{end}"

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        text = text.rstrip("+#!?")
        if (castle := text.replace("0", "O")) in _CASTLES.values():
            return [m for m in moves if _CASTLES.get(m.tag) == castle and m.adds is None]
        parts = _MOVE.fullmatch(text)
        if parts is None:
            return [move for move in moves if str(move) == text] or None
        origin, target = map(self.variant.board.cell, (parts[2], parts[4]))
        if origin is None or target is None or not self._is(position.at(origin), parts[1]):
            return []
        if not self._is(position.at(target), parts[3]):
            return []
        fits = [move for move in moves if move.origin == origin and move.target == target]
        fits = [move for move in fits if self._is(move.becomes, parts[5])]
        exact = [m for m in fits if (m.becomes and m.becomes.letter) == parts[5] and not m.adds]
        return [move for move in exact if not move.via] or exact or fits

    def _is(self, piece: Piece | None, letter: str | None) -> bool:
        """A letter also stands for a piece that moves alike, as Q does for a promoted queen."""
        if piece is None or letter is None:
            return letter is None
        return letter == piece.letter or self.ways.get(letter) == self.ways[piece.letter]


def _letter(piece: Piece | None) -> str:
    return "" if piece is None or piece.name == "pawn" else piece.letter
