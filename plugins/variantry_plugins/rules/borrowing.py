"""Pieces that move like the ones around them, as in Annan shogi."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from variantry import Betza, Move, Options, Piece, PieceName, PieceNames, Rule, View, Zone, hookimpl

from ..support.directions import directions
from ..support.lines import directions_in, nearest_pieces
from ..support.phrases import place, series
from ..support.reachable import may_end_on


class BorrowingOptions(Options):
    pieces: PieceNames | None = Field(
        None, description="The pieces that borrow moves. By default all of them do."
    )
    lenders: PieceNames | None = Field(
        None, description="The pieces that lend their moves. By default all of them do."
    )
    whose: Literal["friends", "enemies"] = Field("friends", description="Whose pieces lend.")
    where: Betza | None = Field(
        None,
        description=(
            'Where the lender stands, as seen from the borrower, in Betza notation. With "bW" it '
            "is directly behind. By default a lender is one that guards or attacks the borrower."
        ),
    )
    keeps_own: bool = Field(
        False, description="If true, a piece that borrows moves keeps its own ones too."
    )
    zones: dict[PieceName, Zone] = Field(
        {}, description="For a piece, the zone in which its borrowed moves must end."
    )


class Borrowing(Rule[BorrowingOptions]):
    """Gives a piece the moves of another one for as long as that stands in the right place.

    The piece attacks and gives check by those moves. It cannot lend them on.
    """

    name = "borrowing"
    max_sides = 8
    any_board = True

    @hookimpl
    def prepare(self) -> None:
        variant, options = self.variant, self.options
        self.legs = directions_in(self, "where", options.where or [])
        self.borrowers = {side: variant.pieces(options.pieces, side) for side in self.sides}
        self.lenders = {
            side: {
                piece.code: variant.piece(piece.name, side)
                for piece in variant.pieces(options.lenders)
                if piece.side
                and (piece.side in variant.enemies(side)) == (options.whose == "enemies")
            }
            for side in self.sides
        }

    def _lending(self, view: View, piece: Piece, cell: int, side: str) -> list[int]:
        if self.options.where is not None:
            return nearest_pieces(view, piece, cell, self.options.where)
        if self.options.whose == "enemies":
            return view.attackers(cell)
        guarded = view.edit()  # a guard is a piece that would attack an enemy there
        guarded.put(cell, self.variant.piece(piece.name, self.variant.enemies(side)[0]))
        return guarded.attackers(cell)

    @hookimpl
    def alter_moves(self, view: View, side: str, moves: list[Move]) -> list[Move]:
        placement, lenders, found = view.placement, self.lenders[side], dict.fromkeys(moves)
        for cell in sorted(view.find(self.borrowers[side])):
            piece = view.at(cell)
            assert piece is not None
            codes = (placement[at] for at in self._lending(view, piece, cell, side))
            models = [lenders[code] for code in codes if code in lenders]
            if models and not self.options.keeps_own:
                for move in view.moves_like(cell, piece):
                    found.pop(move, None)
            zone = self.options.zones.get(piece.name, {}).get(side, self.variant.board.cells)
            for model in models:
                found |= dict.fromkeys(m for m in view.moves_like(cell, model) if m.target in zone)
        return list(found)

    @hookimpl
    def creates(self, piece: Piece, cell: int) -> bool:
        return piece in self.borrowers.get(piece.side or "", ()) and may_end_on(
            self.variant, piece, cell
        )

    @hookimpl
    def warn(self) -> Iterator[str]:
        if not any(
            way.legs
            for n in self.options.lenders or self.variant.kinds
            for way in self.variant.kinds[n].moves
        ):
            yield "no lender has a move"

    @hookimpl
    def describe(self) -> str:
        options, is_enemy = self.options, self.options.whose == "enemies"
        who, lender = (series(names or ["piece"]) for names in (options.pieces, options.lenders))
        lender = f"an enemy {lender}" if is_enemy else f"a {lender} of its own side"
        when = f"is {'attacked' if is_enemy else 'guarded'} by {lender}"
        if options.where is not None:
            is_next = all(leg.limit == 1 for leg in self.legs)
            near = "one step away" if is_next else "as the nearest piece"
            when = f"has {lender} {near}, looking {directions(self.variant, self.legs)}"
        how = "as well as in" if options.keeps_own else "instead of in"
        text = f"While a {who} {when}, it moves and captures like that piece, {how} its own way."
        text += " It cannot lend those moves on."
        for name, zone in options.zones.items():
            text += f" Such a move of a {name} must end on {place(self.variant, zone)}."
        return text
