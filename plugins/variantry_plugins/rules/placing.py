"""Putting new pieces on the board."""

from collections.abc import Iterator

from pydantic import Field

from variantry import Move, Options, PieceName, Position, Rule, hookimpl

from ..support.move_filters import by_vacancy


class PlacingOptions(Options):
    piece: PieceName = Field("stone", description="The piece, of which there is no end.")
    lettered: bool = Field(False, description="Whether it is spelt as a drop, like `P@a1`.")


class Placing(Rule[PlacingOptions]):
    """A move may put a new piece on any empty cell. It is written as the cell's name."""

    name = "placing"
    conflicts = ("placing",)

    @hookimpl
    def prepare(self) -> None:
        letter = self.variant.kinds[self.options.piece].letter
        names = [f"{letter}@" * self.options.lettered + name for name in self.variant.board.names]
        self.moves = {
            side: [
                Move(name, self.variant.piece(self.options.piece, side), None, cell, tag="place")
                for cell, name in enumerate(names)
            ]
            for side in self.variant.sides
        }

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        return by_vacancy(position.placement, self.moves[position.turn])

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for cell, move in enumerate(self.moves[position.turn]):
            if piece := position.at(cell):
                yield move, f"there is already a {piece} on {self.variant.board.names[cell]}"

    @hookimpl
    def describe(self) -> str:
        return f"A move puts a {self.options.piece} on an empty point."
