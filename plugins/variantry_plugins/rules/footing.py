"""Where a new piece may go, by what stands around it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from variantry import Draft, Move, Options, Position, Rule, View, hookimpl

from ..support.reachable import warn_unless_pieces_appear

_STRAIGHT = ((0, -1), (0, 1), (1, 0), (-1, 0))
_LEAPS = {
    "support": _STRAIGHT[:1],
    "friend": (*_STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1)),
    "no_enemy": _STRAIGHT,
}
_REQUIREMENTS = {
    "support": "go on the lowest empty cell of a file",
    "friend": "be next to one of your pieces",
    "no_enemy": "not be next to an enemy piece on the same rank or file",
}


class FootingOptions(Options):
    needs: Literal["support", "friend", "no_enemy"] = Field(
        description=(
            "With `support`, the cell below must be occupied or off the board, as if pieces fell "
            "down. With `friend`, one of the eight cells around must hold a piece of yours. With "
            "`no_enemy`, no enemy piece may be directly above, below, left or right."
        )
    )


class Footing(Rule[FootingOptions]):
    """Limits where a piece may be dropped or placed, by what stands on the cells next to it."""

    name = "footing"

    @hookimpl
    def prepare(self) -> None:
        board = self.variant.board
        steps = ([board.step(c, *leap) for leap in _LEAPS[self.options.needs]] for c in board.cells)
        self.around = [[cell for cell in cells if cell is not None] for cells in steps]

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.origin is None and move.piece is not None and move.piece.side is not None

    def _allows(self, view: View, move: Move) -> bool:
        if move.target is None or not self.affects(move):
            return True
        pieces = [view.at(cell) for cell in self.around[move.target]]
        if self.options.needs == "support":
            return all(pieces)
        sides = [piece.side for piece in pieces if piece]
        if self.options.needs == "friend":
            return view.turn in sides
        return self.variant.opponent(view.turn) not in sides

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        allowed = self._allows(draft.before, draft.move)
        return None if allowed else f"a new piece must {_REQUIREMENTS[self.options.needs]}"

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        return [move for move in moves if self._allows(position, move)]

    @hookimpl
    def warn(self) -> Iterator[str]:
        return warn_unless_pieces_appear(self.variant)

    @hookimpl
    def describe(self) -> str:
        return f"A new piece must {_REQUIREMENTS[self.options.needs]}."
