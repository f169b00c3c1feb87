"""How chess programs write shogi: like SAN, with the cell a1 at the first side's near left."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import ClassVar

from variantry import Move, Notation, Piece, Position, Variant

from .. import roles
from ..support.other_rules import has

_MOVE = re.compile(
    r"(?P<letter>\+?[A-Z])?(?P<file>[a-w])??(?P<rank>[0-9]{1,2})?(?P<sign>[-x@*]?)"
    r"(?P<target>[a-w][0-9]{1,2})(?P<becomes>=[A-Z])?(?P<mark>[+=]?)[#!?]*"
)


class Cutechess(Notation):
    """As Cute Chess and XBoard write it: `Pc4`, `Bxh8+`, `+Bg7`, `P@e5`. A + is a promotion."""

    name = "cutechess"
    promoted_letters: ClassVar[dict[str, str]] = {}

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        board = variant.board
        if board.files > 23 or not has(variant, roles.ZonePromotion):
            raise ValueError("it is for games like shogi, with the rule zone_promotion")
        self.names = [f"{ascii_lowercase[board.file(c)]}{board.rank(c) + 1}" for c in board.cells]

    def letter(self, piece: Piece) -> str:
        return self.promoted_letters.get(piece.letter, piece.letter)

    def ending(self, position: Position, move: Move) -> str:
        return "+" if move.becomes and move.origin is not None else ""

    def promotes(self, parts: re.Match[str]) -> bool | None:
        """Whether the text asks for a promotion. None if its ending is not in this notation."""
        return None if parts["becomes"] else parts["mark"] == "+"

    def write(self, position: Position, move: Move) -> str:
        if move.piece is None or move.target is None or move.tag == "place":
            return str(move)
        end = self.names[move.target] + self.ending(position, move)
        if move.origin is None:
            return f"{(move.becomes or move.piece).letter}@{end}"
        if str(move).removesuffix("+") != self.variant.board.join(move.origin, move.target):
            return str(move)  # a move that shogi does not have
        letter, origin = self.letter(move.piece), self.names[move.origin]
        others = [
            self.names[other.origin]
            for other in position.legal_moves()
            if other.target == move.target
            and other.origin is not None
            and other.origin != move.origin
            and other.piece
            and self.letter(other.piece) == letter
        ]
        if not others:
            origin = ""
        elif all(other[0] != origin[0] for other in others):
            origin = origin[0]
        elif all(other[1:] != origin[1:] for other in others):
            origin = origin[1:]
        return f"{letter}{origin}{'x' * move.captures}{end}"

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        parts = _MOVE.fullmatch(text)
        if parts is None or (promotes := self.promotes(parts)) is None:
            return [move for move in moves if str(move) == text] or None
        letter, fits = parts["letter"] or "P", []
        for move in moves:
            if not move.piece or move.target is None or self.names[move.target] != parts["target"]:
                continue
            if move.origin is None:
                is_fit = (
                    parts["sign"] in ("@", "*") and (move.becomes or move.piece).letter == letter
                )
            else:
                origin = self.names[move.origin]
                is_fit = (
                    parts["sign"] in ("", "-", "x" * move.captures)
                    and self.letter(move.piece) == letter
                    and parts["file"] in (None, origin[0])
                    and parts["rank"] in (None, origin[1:])
                    and promotes == (move.becomes is not None)
                )
            fits += [move] * is_fit
        return fits


class Fairy(Cutechess):
    """As Fairy-Stockfish writes SAN: `Pc4`, `Bxh8=H`, `Hg7`, `P@e5`. A + is a check.

    A promoted piece has the letter of the piece that it moves like, so a tokin is a G. If it has
    `other_letters`, it has the first of those.
    """

    name = "fairy"
    promoted_letters: ClassVar = {"+R": "D", "+B": "H", "+S": "G", "+N": "G", "+L": "G", "+P": "G"}

    def letter(self, piece: Piece) -> str:
        others = self.variant.kinds[piece.name].other_letters if piece.letter[0] == "+" else ()
        return others[0] if others else super().letter(piece)

    def ending(self, position: Position, move: Move) -> str:
        after = position.after(move)
        check = "" if not after.in_check() else "+" if after.legal_moves() else "#"
        is_promotion = move.origin is not None
        return f"={self.letter(move.becomes)}{check}" if move.becomes and is_promotion else check

    def promotes(self, parts: re.Match[str]) -> bool | None:
        return None if parts["mark"] == "=" else bool(parts["becomes"])
