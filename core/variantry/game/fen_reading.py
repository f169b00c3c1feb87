"""From a FEN to a position, with each rule reading its own fields."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from ..errors import InvalidPosition
from ..model.fen import MAX_LENGTH

if TYPE_CHECKING:
    from .parts import VariantParts
    from .position import Position


def start_position(parts: VariantParts, seed: int | None) -> Position:
    if not parts.hooks.calls("arrange"):
        return parts.first_position
    return read_fen(parts, parts.start_fen, Random(seed))


def read_fen(parts: VariantParts, text: str, random: Random | None = None) -> Position:
    """Build and check a position. With `random` it is a start, which rules may arrange."""
    position = read_unchecked(parts, text, random)
    if cause := parts.hooks.first("reject", position):
        raise InvalidPosition(cause)
    return position


def read_unchecked(parts: VariantParts, text: str, random: Random | None = None) -> Position:
    """The same, without asking the rules whether the position is possible."""
    if len(text) > MAX_LENGTH:
        raise InvalidPosition(f"the FEN is longer than {MAX_LENGTH} characters")
    hooks, definition = parts.hooks, parts.definition
    text = text.removeprefix("\ufeff").strip()
    placement, side, fen, number = parts.fen_format.read(hooks.first("translate_fen", text) or text)
    setup = parts.engine.new_setup(placement, side)
    if random is not None:
        hooks.collect("arrange", setup, random)
    hooks.collect("read_fen", setup, fen)
    parts.fen_format.require_all_read(fen, definition.name)
    is_confined = any(kind.within is not None for kind in definition.kinds.values())
    for name, piece in setup.pieces().items() if is_confined else ():
        within = definition.kinds[piece.name].within
        if within is not None and definition.board.cell(name) not in within[piece.side]:
            raise InvalidPosition(f"the {piece} cannot stand on {name}")
    return parts.engine.freeze(setup, number, None, None)
