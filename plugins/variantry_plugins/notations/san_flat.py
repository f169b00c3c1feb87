"""SAN for Alice chess as pychess writes it, which names no layer."""

from collections.abc import Sequence

from variantry import Move, Position, Variant

from .san import San


class FlatSan(San):
    """`Bc4` is always a bishop's move here. In `san` it may be a pawn's move to the cell Bc4."""

    name = "flat"
    has_dialects = False

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        if self.flat is None:
            raise ValueError("it needs layers between which the pieces pass, as in Alice chess")
        self.reader = self.flat

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        if text.startswith(("O", "0")) or "@" in text:  # a drop has to name its layer
            return super().read(position, text, moves)
        return self.reader.read(position, text, moves)

    def without_check_sign(self, position: Position, move: Move) -> str:
        piece, names = move.piece, self.variant.board.names
        if piece and move.origin is not None and move.aim is not None:
            sign = "" if piece.name == self.letterless_kind else self.signs[piece.code]
            origin, end = names[move.origin][1:], "x" * move.captures + names[move.aim][1:]
            end += f"={self.signs[move.becomes.code]}" if move.becomes else ""
            parts = ["", origin[0], origin[1:], origin][not sign and move.captures :]
            for text in (sign + part + end for part in parts if not move.tag.startswith("castle")):
                if self.read(position, text, position.legal_moves()) == [move]:
                    return text
        return super().without_check_sign(position, move)
