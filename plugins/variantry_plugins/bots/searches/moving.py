"""The bot's move in a game where pieces move: the level, the weights, and the report."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from variantry import Analysis, Effort, Move, Position

from ..budget import Budget
from ..values.estimates import Weights
from ..values.evaluation import Evaluator
from ..values.tables import tables_for
from ..values.traits import traits_of
from .alphabeta import DECIDED, WIN, AlphaBeta

# For each level: the greatest depth, and the largest random error in a score. Even the last has a
# little, so that games with other seeds differ. It never hides a forced win.
_LEVELS = {1: (1, 4.0), 2: (1, 1.2), 3: (2, 0.5), 4: (3, 0.15), 5: (40, 0.025)}


def search(
    position: Position,
    effort: Effort,
    weights: Weights,
    moves: Sequence[Move] = (),
    share: float = 1,
) -> Analysis:
    """With `moves`, it chooses among those only. It uses that `share` of the effort."""
    variant, (depth, noise) = position.variant, _LEVELS[effort.level]
    evaluator = Evaluator(tables_for(variant, weights), position, position.turn)
    seed, budget = Random(effort.seed).getrandbits(30), Budget(effort, share)
    searcher = AlphaBeta(position, evaluator, traits_of(variant), budget, noise, seed)
    line = searcher.run(list(moves or position.legal_moves()), min(depth, effort.depth or depth))
    score, is_decided = searcher.score, abs(searcher.score) > DECIDED
    return Analysis(
        line=tuple(line),
        by="variantry's own alpha-beta search",
        score=None if is_decided else round(score, 2) + 0.0,
        ends_in=_turns_to_the_end(position, line, score) if is_decided else None,
        depth=searcher.depth,
        nodes=budget.nodes,
    )


def _turns_to_the_end(position: Position, line: list[Move], score: float) -> int:
    """The winner's turns. It is negative if that is not the side to move."""
    plies, enemies = round(WIN - abs(score)), position.variant.enemies(position.turn)
    history = position.after(*line[:plies]).history(since=position)
    winners = [(each.turn in enemies) == (score < 0) for each in history[:plies]]
    while len(winners) < plies:  # the line may be cut short
        winners.append(not winners[-1])
    count = max(1, sum(now and not before for before, now in pairwise([False, *winners])))
    return count if score > 0 else -count
