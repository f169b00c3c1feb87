"""The positions and moves of a record as plain data, for pickles.

Plain data names no private class or function, so those are free to move. A position is stored as
the moves from an earlier one, so the size and the time grow only in step with the game.
"""

from importlib import import_module
from typing import Any

from ..game.position import Position
from ..game.variant import Variant, replayed
from ..model.move import Move
from ..model.piece import Piece

# A FEN or the index of an earlier step, the moves from there, and whether play goes on.
Way = tuple[str | int, list[str], bool]
# True stands for the move that led to the position.
PlainMove = tuple[str, dict[str, Any]] | bool | None


class Packer:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant.name, variant.definition()
        self._indexes: dict[int, int] = {}
        self._count = 0

    def step(self, position: Position, move: Move | None) -> tuple[Way, PlainMove]:
        first, moves = position, []
        while id(first) not in self._indexes and first.previous is not None:
            moves.append(str(first.last_move))
            first = first.previous
        start = self._indexes[id(first)] if id(first) in self._indexes else first.fen()
        self._indexes[id(position)] = self._count
        self._count += 1
        way = start, moves[::-1], bool(position.legal_moves())
        if move is None or move == position.last_move:
            return way, move and True
        return way, (str(move), {name: _plain(each) for name, each in move._attributes().items()})


class Unpacker:
    def __init__(self, name: str, definition: dict[str, Any]) -> None:
        # The package that loads variants is built on this one, so it cannot be imported above.
        self._variant: Variant = import_module("variantry").restore(name, definition)
        self._positions: list[Position] = []

    def step(self, way: Way, move: PlainMove) -> tuple[Position, Move | None]:
        start, moves, goes_on = way
        if isinstance(start, str):
            position = self._variant.replay(start, moves, goes_on)
        else:
            position = replayed(self._positions[start], moves, goes_on)
        self._positions.append(position)
        if isinstance(move, tuple):
            return position, Move(move[0], **{k: _restored(v) for k, v in move[1].items()})
        return position, position.last_move if move else None


def _plain(value: Any) -> Any:
    """A move's attributes hold no list, so a list can stand for a piece."""
    if isinstance(value, Piece):
        return [value.code, value.side, value.name, value.letter, value.token, value.mark]
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _restored(value: Any) -> Any:
    if isinstance(value, list):
        return Piece(*value)
    return tuple(map(_restored, value)) if isinstance(value, tuple) else value
