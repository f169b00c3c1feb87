"""Which sets of pieces can never attack."""

from pydantic import Field

from variantry import Options, PieceName, PieceNames, Position, Rule, hookimpl

from ..support.phrases import series


class AttackingMaterialOptions(Options):
    harmless: PieceNames = Field(description="Pieces that can never threaten the enemy.")
    needs: dict[PieceName, PieceName] = Field(
        {}, description="A piece that, as the only attacker left, needs another of either side."
    )


class AttackingMaterial(Rule[AttackingMaterialOptions]):
    """Rules out winning on the board for a side that has only harmless pieces."""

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
            text += f" Nor can the last attacker, if it is a {name} and no {helper} is left."
        return text
