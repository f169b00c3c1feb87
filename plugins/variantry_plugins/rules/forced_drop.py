"""Compulsory drops."""

from variantry import Move, Options, Position, Rule, hookimpl


class ForcedDrop(Rule[Options]):
    """A side that can drop a piece from its hand must do so."""

    name = "forced_drop"
    max_sides = 8
    any_board = True
    requires = ("hands",)

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return [move for move in moves if move.tag == "drop"] or moves

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return "you must drop a piece from your hand"
