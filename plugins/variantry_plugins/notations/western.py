"""How Western programs write xiangqi: two kinds of SAN, and ICCS with a hyphen."""

import re
from collections.abc import Sequence

from variantry import Move, Notation, Position, Variant

from .san import San


class _Western(San):
    has_dialects = False

    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        for piece in variant.pieces():
            self.signs[piece.code] = (*variant.kinds[piece.name].other_letters, piece.letter)[0]


class Xboard(_Western):
    """Ranks from 0, and no letter for a soldier: `Che2`, `c4`."""

    name = "xboard"
    letterless_kind = "soldier"
    first_rank = 0


class Pychess(_Western):
    """Ranks from 1: `Che3`, `Pc5`."""

    name = "pychess"
    first_rank = 1


class Iccs(Notation):
    """Coordinates in capitals, with a hyphen: `H2-E2`."""

    name = "iccs"

    def write(self, position: Position, move: Move) -> str:
        return re.sub(r"^([A-Z][0-9]+)(?=[A-Z][0-9]+$)", r"\1-", str(move).upper())

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        plain = text.lower().replace("-", "", 1)
        return [move for move in moves if str(move).lower() == plain] or None
