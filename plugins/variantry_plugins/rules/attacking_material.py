"""Which sets of pieces can never attack."""

from pydantic import Field

from variantry import Options, PieceName, PieceNames, Position, Rule, hookimpl

from ..support.phrases import series


class AttackingMaterialOptions(Options):
    harmless: PieceNames = Field(
        description="The pieces that can never attack the enemy, such as xiangqi's elephant."
    )
    needs: dict[PieceName, PieceName] = Field(
        {},
        description=(
            'For a piece, another piece without which it is harmless. With `{ cannon = "advisor" '
            "}`, a cannon is harmless if it is the only attacking piece on the board and neither "
            "side has an advisor."
        ),
    )


class AttackingMaterial(Rule[AttackingMaterialOptions]):
    """Says that a side cannot win if all of its pieces are harmless, as in xiangqi.

    Such a side cannot win by checkmate, stalemate or the `perpetual` rule. This rule does not end
    the game. Add `insufficient_material` for that.
    """

    name = "attacking_material"

    @hookimpl
    def prepare(self) -> None:
        self.attackers = [p for p in self.variant.pieces() if p.name not in self.options.harmless]

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        placement = position.placement
        present = [piece for piece in self.attackers if piece.code in placement]
        if any(piece.side == side for piece in present):
            helper = self.options.needs.get(present[0].name)
            if helper is None or len(present) > 1 or placement.count(present[0].code) > 1:
                return None
            if position.find(self.variant.pieces([helper])):
                return None
        return "check", "stalemate", "perpetual"

    @hookimpl
    def describe(self) -> str:
        text = f"A side cannot win with only the {series(self.options.harmless, 'and')}."
        for name, helper in self.options.needs.items():
            text += (
                f" If one {name} is the only attacking piece on the board, it can win only while "
                f"some {helper} of either side is left."
            )
        return text
