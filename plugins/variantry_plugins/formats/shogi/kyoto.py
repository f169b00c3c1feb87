"""Kyoto shogi in KIF. Its pieces have shogi's names, but each is one face of a pair."""

import re
from collections import Counter
from dataclasses import replace

from variantry import Variant

from .board import Diagram, owned
from .moves import WrittenMove

NAME = "kyotoshogi"
_START = "p+nks+l/5/5/5/+LSK+NP b - 1"
_FACES = {"R": "+P", "B": "+S", "G": "+N", "+P": "+L"}  # for the letters that shogi has


def is_meant(handicap: str, chosen: Variant | None) -> bool:
    return chosen.name == NAME if chosen else bool(re.match("京都|(?i:kyoto)", handicap))


def start() -> Diagram:
    return replace(Diagram.from_sfen(_START), variant=NAME)


def from_shogi(diagram: Diagram) -> Diagram:
    pieces = {square: _face(token) for square, token in diagram.pieces.items()}
    return replace(diagram, pieces=pieces, variant=NAME)


def held(hands: Counter[str]) -> Counter[str]:
    """A hand holds a piece whichever face it had."""
    return Counter(_face(token)[-1] for token in hands.elements())


def move_from_shogi(move: WrittenMove) -> WrittenMove:
    """A piece turns over at each move, whether or not the file says 成."""
    return replace(
        move, letter=_face(move.letter), promotes=move.letter != "K" and not move.is_drop
    )


def _face(token: str) -> str:
    return owned(_FACES.get(token.upper(), token.upper()), token.islower())
