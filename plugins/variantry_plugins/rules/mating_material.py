"""Which sets of chess pieces can never give mate."""

from variantry import Options, Position, Rule, hookimpl

from ..material.chess_roles import ChessRoles
from ..material.mate_search import MateSearch
from ..support.other_rules import rule_named


class MatingMaterial(Rule[Options]):
    """Says that a side cannot give checkmate if its chess pieces are too few, even with help.

    A lone king can never mate. One knight, or bishops on one colour, can mate only if certain enemy
    pieces block their own king. A piece that does not move like a standard chess piece always
    counts as enough. This rule does not end the game. Add `insufficient_material` for that.
    """

    name = "mating_material"
    requires = ("check",)

    @hookimpl
    def prepare(self) -> None:
        self.chess_roles = ChessRoles(self.variant)
        self.kingless = {side for side in self.variant.sides if not self.variant.royals(side)}
        self.search = MateSearch(self.variant)
        self.neutral = [piece for piece in self.variant.pieces() if piece.side is None]
        check = rule_named(self.variant, "check")
        self.applies = bool(check and check.options.result != "win")
        self.always_enough = {
            side: [
                piece.code
                for piece in self.variant.pieces(side=side)
                if self.chess_roles.roles[piece.code] not in ("king", "knight", "bishop")
            ]
            for side in self.variant.sides
        }

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        if not self.applies or (self.neutral and position.find(self.neutral)):
            return None  # a neutral piece can block a king's escape
        if side in self.kingless:
            return None if self.search.can_mate(position, side) else ("check",)
        if any(map(position.placement.__contains__, self.always_enough[side])):
            return None
        own = self.chess_roles.army(position, side)
        enemy = self.chess_roles.army(position, self.variant.opponent(side))
        if own.count("king") != 1 or enemy.count("king") != 1 or "other royal" in enemy:
            return None
        own.remove("king")
        enemy.remove("king")
        # A queen that blocks its king's escape can always take the knight or block the check.
        lone_knight = own == ["knight"] and set(enemy) <= {"queen"}
        one_colour = any(
            set(own) == {colour} and set(enemy) <= {colour, "rook", "queen"}
            for colour in ("dark", "light")
        )
        board = self.variant.board
        big_board = min(board.files, board.ranks) >= 4
        return ("check",) if not own or (big_board and (lone_knight or one_colour)) else None

    @hookimpl
    def describe(self) -> str:
        return (
            "A lone king cannot give checkmate. Usually a king with one knight cannot either, nor "
            "a king with bishops that are all on one colour."
        )
