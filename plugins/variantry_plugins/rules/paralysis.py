"""Pieces that cannot move while an enemy holds them, as in Madrasi chess."""

from collections.abc import Iterator

from pydantic import Field

from variantry import Betza, Move, Options, PieceNames, Position, Rule, View, hookimpl

from ..support.lines import directions_in, nearest_pieces
from ..support.phrases import series
from ..support.reaches import how_far
from ..support.sides import enemies_left


class ParalysisOptions(Options):
    pieces: PieceNames | None = Field(
        None, description="The pieces that can be paralysed. By default all of them can."
    )
    by: PieceNames | None = Field(
        None, description="The enemy pieces that paralyse. By default all of them do."
    )
    same_kind: bool = Field(
        False, description="If true, a piece is paralysed only by an enemy of its own kind."
    )
    where: Betza | None = Field(
        None,
        description=(
            'Where the enemy stands, as seen from the piece, in Betza notation. With "K" it is any '
            "neighbour. By default it is an enemy that attacks the piece."
        ),
    )


class Paralysis(Rule[ParalysisOptions]):
    """Stops a piece from moving, capturing and giving check while an enemy holds it.

    A paralysed piece can still paralyse others.
    """

    name = "paralysis"
    max_sides = 8
    any_board = True
    after = ("borrowing", "hopping", "jumping", "line_count")

    @hookimpl
    def prepare(self) -> None:
        variant, options = self.variant, self.options
        directions_in(self, "where", options.where or [])
        self.pieces = {side: variant.pieces(options.pieces, side) for side in self.sides}
        self.holders = set(variant.pieces(options.by))

    def _is_held(self, view: View, cell: int, side: str) -> bool:
        piece, options = view.at(cell), self.options
        assert piece is not None
        cells = (
            nearest_pieces(view, piece, cell, options.where)
            if options.where
            else view.attackers(cell)
        )
        enemies = enemies_left(view, side)
        return any(
            other in self.holders and other.side in enemies
            for other in map(view.at, cells)
            if other and (other.name == piece.name or not options.same_kind)
        )

    @hookimpl
    def alter_moves(self, view: View, side: str, moves: list[Move]) -> list[Move]:
        held = {cell for cell in view.find(self.pieces[side]) if self._is_held(view, cell, side)}
        return [move for move in moves if move.origin not in held]

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for cell in position.find(self.pieces[position.turn]):
            if (piece := position.at(cell)) and not position.moves_from(cell):
                reason = f"the {piece.name} on {self.variant.board.names[cell]} is paralysed"
                yield from ((move, reason) for move in position.moves_like(cell, piece))

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options = self.options
        enemy = (
            f"an enemy {series(options.by or ['piece'])}" + " of its own kind" * options.same_kind
        )
        when = f"{enemy} attacks it"
        if options.where:
            when = f"{enemy} is {how_far(self.variant, options.where, self.sides)}"
        return (
            f"A {series(options.pieces or ['piece'])} is paralysed while {when}. It then cannot "
            "move, capture or give check, but it can still paralyse others."
        )
