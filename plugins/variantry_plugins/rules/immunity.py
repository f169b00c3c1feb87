"""Pieces that cannot be captured."""

from pydantic import Field

from variantry import Options, Piece, PieceNames, Position, Rule, hookimpl

from ..support.phrases import series


class ImmunityOptions(Options):
    pieces: PieceNames = Field(min_length=1, description="The pieces that cannot be captured.")
    attackers: PieceNames | None = Field(
        None,
        alias="from",
        description="The pieces that cannot capture them. By default no piece can.",
    )


class Immunity(Rule[ImmunityOptions]):
    """Protects some pieces from being captured.

    They can still leave the board in other ways, such as in an explosion. With `side`, only that
    side's pieces are protected.
    """

    name = "immunity"
    max_sides = 8
    any_board = True
    by_material = True
    by_side = True
    movement_on_demand = True
    decisive = True  # tables of mating material assume that any attacker can be taken

    @hookimpl
    def can_capture(self, piece: Piece, victim: Piece) -> bool | None:
        attackers = self.options.attackers
        is_protected = victim.name in self.options.pieces and victim.side in self.sides
        return False if is_protected and (attackers is None or piece.name in attackers) else None

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        present = position.find(self.variant.pieces(self.options.pieces, side))
        return None if present else (self.name,)

    @hookimpl
    def describe(self) -> str:
        attackers = self.options.attackers
        by = "" if attackers is None else f" by a {series(attackers)}"
        return f"A {series(self.options.pieces)} cannot be captured{by}."
