"""Which sets of chess pieces can never be given away."""

from variantry import Options, Position, Rule, hookimpl

from ..material.chess_roles import Orthodox


class LosingMaterial(Rule[Options]):
    """Where losing everything wins, rules that out for a side whose pieces cannot all be taken."""

    name = "losing_material"
    requires = ("extinction", "forced_capture")
    conflicts = ("check",)

    @hookimpl
    def prepare(self) -> None:
        self.orthodox = Orthodox(self.variant)

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        own = self.orthodox.army(position, side)
        enemy = self.orthodox.army(position, self.variant.opponent(side))
        hopeless = bool(own) and not enemy
        if enemy and {*own, *enemy} <= {"dark", "light"}:
            hopeless = not set(own) <= set(enemy)
        elif own == enemy == ["knight"]:
            # Knights change colour with each move, so only one of the two can ever capture.
            board = self.variant.board
            cells = position.find(self.variant.pieces())
            same_colour = sum(board.file(cell) + board.rank(cell) for cell in cells) % 2 == 0
            hopeless = same_colour != (position.turn == side)
        return ("extinction", "stalemate") if hopeless else None

    @hookimpl
    def describe(self) -> str:
        return "A bishop that no enemy bishop can reach is never given away."
