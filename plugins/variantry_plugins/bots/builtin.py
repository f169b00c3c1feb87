"""The bot: the built-in player, which can play any variant from its rules alone."""

from variantry import Analysis, Effort, Player, Position

from .alphabeta import AlphaBeta
from .montecarlo import MonteCarlo


class Builtin(Player):
    name = "builtin"

    def analyse(self, position: Position, effort: Effort) -> Analysis:
        kinds = position.variant.kinds.values()
        legal = position.legal_moves()
        if any(way.legs for k in kinds for way in k.moves) or any(
            m.origin is not None for m in legal
        ):
            return AlphaBeta(position, effort).run("variantry's own alpha-beta search")
        return MonteCarlo(position, effort).run("variantry's own Monte Carlo search")
