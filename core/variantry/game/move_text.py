"""Turning text into a legal move, and a move into text."""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import AmbiguousMove, IllegalMove, UnreadableMove
from ..model.move import Move
from ..movement.illegal_moves import refused_moves, why_no_such_move

if TYPE_CHECKING:
    from .position import Position

MAX_LENGTH = 100


def write_move(position: "Position", move: Move, notation: str | None) -> str:
    variant = position.variant
    usual = variant.notations[0] if variant.notations else "coordinates"
    return variant._notation(usual if notation is None else notation).write(position, move)


def read_move(position: "Position", text: str, notation: str | None) -> Move:
    if not isinstance(text, str):
        raise TypeError(f"a move is a Move or text, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise UnreadableMove(text, f"a move is at most {MAX_LENGTH} characters long")
    if notation is not None and text.isascii():  # the usual case in a file of games
        fits = position.variant._notation(notation).read(
            position, text.strip(), position.legal_moves()
        )
        if fits and len(fits) == 1:
            return fits[0]
    names = ("coordinates", *position.variant.notations) if notation is None else (notation,)
    clean = unicodedata.normalize("NFKC", text).removeprefix("\ufeff").strip()
    found = _readings(position, clean, names, position.legal_moves())
    if found and len(found) == 1:
        return next(iter(found))
    if found:
        texts = (f"{m} ({write_move(position, m, name)} in {name})" for m, name in found.items())
        choice = " or ".join(texts)
        raise AmbiguousMove(text, f"it could mean {choice}")
    if not position.legal_moves() and (outcome := position.outcome()):
        raise IllegalMove(text, f"the game is over ({outcome.reason.replace('_', ' ')})")
    for refused in refused_moves(position):
        if meant := _readings(position, clean, names, list(refused)):
            raise IllegalMove(text, refused[next(iter(meant))])
    if reason := why_no_such_move(position, clean):
        raise IllegalMove(text, reason)
    if found is None:
        example = write_move(position, position.legal_moves()[0], notation)
        raise UnreadableMove(text, f"it is not a move in {' or '.join(names)}, such as {example}")
    raise IllegalMove(text, f"{position.turn} has no such move")


def _readings(
    position: "Position", text: str, names: Sequence[str], moves: Sequence[Move]
) -> dict[Move, str] | None:
    """Each move that fits, with the notation that says so; None if none knows the form."""
    found: dict[Move, str] | None = None
    for name in names:
        fits = position.variant._notation(name).read(position, text, moves)
        if fits is not None:
            found = dict.fromkeys(fits, name) | (found or {})
            if fits and name == "coordinates":
                break
    return found
