"""Alpha-beta search with iterative deepening, for games in which pieces move.

The search does not assume that the sides alternate, because a turn may have several moves.
"""

from itertools import pairwise
from random import Random
from zlib import crc32

from variantry import Analysis, Effort, Move, Outcome, Position

from .budget import Budget, BudgetExhausted
from .piece_values import values_and_evaluator

_WIN = 10_000.0
_MAX_DEPTH, _MAX_QUIESCENCE_DEPTH, _MAX_BEST_MOVES = 40, 6, 200_000
_DRAW = -0.2  # below 0, so that the searching side prefers playing on to a draw
# For each level: the greatest depth, and the largest random error in the evaluation, in pawns.
_LEVELS = {1: (1, 4.0), 2: (2, 1.5), 3: (2, 0.4), 4: (3, 0.1), 5: (_MAX_DEPTH, 0.0)}
Line = tuple[Move, ...]


class AlphaBeta:
    def __init__(self, position: Position, effort: Effort) -> None:
        self.budget = Budget(effort)
        self.root, self.random = position, Random(effort.seed)
        self.values, self.evaluator = values_and_evaluator(position.variant)
        self.first_side = position.variant.sides[0]
        max_depth, self.noise = _LEVELS[effort.level]
        self.max_depth = min(max_depth, effort.depth or max_depth)
        self.noise_seed = self.random.getrandbits(32)
        self.best_moves: dict[tuple[bytes, str], Move] = {}
        self.killers: dict[int, Move] = {}

    def run(self, by: str) -> Analysis:
        moves = list(self.root.legal_moves())
        self.random.shuffle(moves)
        moves = self.evaluator.order_moves(self.root.placement, tuple(moves), False)
        found: tuple[float, Line] = 0.0, (moves[0],)
        reached = 0
        try:
            # Depth 0 ignores replies, so that even a short search finds a win in one move.
            for depth in range(self.max_depth + 1):
                alpha = -2 * _WIN
                for move in list(moves):
                    score, rest = self._score_move(self.root, move, depth - 1, 1, alpha, 2 * _WIN)
                    if score > alpha:
                        alpha, found = score, (score, (move, *rest))
                        moves.remove(move)
                        moves.insert(0, move)
                reached = depth
                if abs(alpha) > _WIN / 2 and _WIN - abs(alpha) <= depth + 1:
                    break
        except BudgetExhausted:
            pass
        return self._analysis(*found, by, reached)

    def _analysis(self, score: float, line: Line, by: str, depth: int) -> Analysis:
        nodes = self.budget.nodes
        if abs(score) < _WIN / 2:
            return Analysis(line=line, by=by, score=round(score, 2) + 0.0, depth=depth, nodes=nodes)
        position, turns = self.root, []
        for move in line:
            turns.append(position.turn)
            position = position.after(move)
        own = [(turn == self.root.turn) == (score > 0) for turn in turns]
        count = max(1, sum(now and not before for before, now in pairwise([False, *own])))
        ends_in = count if score > 0 else -count
        return Analysis(line=line, by=by, ends_in=ends_in, depth=depth, nodes=nodes)

    def _score_move(
        self, position: Position, move: Move, depth: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        """The score of a move, for the side that makes it."""
        after = position.after(move)
        if after.turn == position.turn:
            return self._search(after, depth, ply, alpha, beta)
        score, line = self._search(after, depth, ply, -beta, -alpha)
        return -score, line

    def _search(
        self, position: Position, depth: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        self.budget.count_node()
        legal = position.legal_moves()
        # Endings such as repetition are slow to test for, and matter most near the root.
        if (not legal or ply <= 2) and (outcome := position.outcome()):
            return self._score_outcome(position, outcome, ply), ()
        if depth < 0 and ply == 1:
            return self._evaluate(position), ()
        placement, best = position.placement, -2 * _WIN
        line: Line = ()
        if legal[0].piece is not None and legal[0].piece.side is None:
            moves, depth = [legal[0]], depth + 1  # a neutral piece's moves are not compared
        elif depth > 0:
            moves = self.evaluator.order_moves(placement, legal, False)
            for known in (self.killers.get(ply), self.best_moves.get((placement, position.turn))):
                if known is not None and known in moves:
                    moves.insert(0, moves.pop(moves.index(known)))
        else:
            moves = self.evaluator.order_moves(placement, legal, True)
            if depth > -2 and position.in_check():
                moves = self.evaluator.order_moves(placement, legal, False)
            if len(moves) < len(legal) or depth <= -_MAX_QUIESCENCE_DEPTH:
                best = self._evaluate(position)
                if best >= beta or depth <= -_MAX_QUIESCENCE_DEPTH:
                    return best, ()
                moves = moves[: 3 if depth > -2 else 1]
        for move in moves:
            score, rest = self._score_move(
                position, move, depth - 1, ply + 1, max(alpha, best), beta
            )
            if score > best:
                best, line = score, (move, *rest)
                if best >= beta:
                    if not move.captures:
                        self.killers[ply] = move
                    break
        if line and depth > 0 and len(self.best_moves) < _MAX_BEST_MOVES:
            self.best_moves[placement, position.turn] = line[0]
        return best, line

    def _score_outcome(self, position: Position, outcome: Outcome, ply: int) -> float:
        if outcome.winner is None:
            return _DRAW if position.turn == self.root.turn else -_DRAW
        return _WIN - ply if outcome.winner == position.turn else ply - _WIN

    def _evaluate(self, position: Position) -> float:
        score = self.evaluator.evaluate(position.placement)
        if self.noise:
            score += self.noise * (crc32(position.placement, self.noise_seed) / 2**31 - 1)
        score = position.evaluate(
            score if position.turn == self.first_side else -score, self.values
        )
        return max(-_WIN / 4, min(_WIN / 4, score))
