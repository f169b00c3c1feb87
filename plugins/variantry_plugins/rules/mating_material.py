"""Which sets of chess pieces can never give mate."""

from variantry import Options, Position, Rule, hookimpl

from ..material.chess_roles import Orthodox
from ..material.mate_search import MateBuilder


class MatingMaterial(Rule[Options]):
    """Rules out checkmate for a side whose chess pieces cannot give one, even with help."""

    name = "mating_material"
    requires = ("check",)

    @hookimpl
    def prepare(self) -> None:
        self.orthodox = Orthodox(self.variant)
        self.kingless = {side for side in self.variant.sides if not self.variant.royals(side)}
        self.builder = MateBuilder(self.variant)
        self.neutral = [piece for piece in self.variant.pieces() if piece.side is None]
        self.usual = self.variant.definition()["rules"].get("check", {}).get("result") != "win"
        self.heavy = {
            side: [
                piece.code
                for piece in self.variant.pieces(side=side)
                if self.orthodox.roles[piece.code] not in ("king", "knight", "bishop")
            ]
            for side in self.variant.sides
        }

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        if not self.usual or (self.neutral and position.find(self.neutral)):
            return None  # a hole can hem a king in
        if side in self.kingless:
            return None if self.builder.can_mate(position, side) else ("check",)
        if any(map(position.placement.__contains__, self.heavy[side])):
            return None
        own = self.orthodox.army(position, side)
        enemy = self.orthodox.army(position, self.variant.opponent(side))
        if own.count("king") != 1 or enemy.count("king") != 1 or "odd king" in enemy:
            return None
        own.remove("king")
        enemy.remove("king")
        # A queen that hems in its king can always take the knight or block the check.
        lone_knight = own == ["knight"] and set(enemy) <= {"queen"}
        one_colour = any(
            set(own) == {colour} and set(enemy) <= {colour, "rook", "queen"}
            for colour in ("dark", "light")
        )
        board = self.variant.board
        roomy = min(board.files, board.ranks) >= 4
        return ("check",) if not own or (roomy and (lone_knight or one_colour)) else None

    @hookimpl
    def describe(self) -> str:
        return "A bare king cannot mate, nor as a rule can one knight or bishops of one colour."
