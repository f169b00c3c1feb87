"""Working out a small game, or the end of a larger one, exactly."""

from collections.abc import Hashable
from contextlib import suppress

from variantry import Move, Position

from ..budget import Budget, BudgetExhausted

NEARLY_FULL = 10  # with fewer empty cells, it tries to see the end at once


class Solver:
    """It knows only a win (1) and a loss (-1) for the root's team. A draw is 0, and so is a
    position that lies too deep.
    """

    def __init__(self, root: Position, budget: Budget) -> None:
        self.root, self.budget = root, budget
        self.enemies = root.variant.enemies(root.turn)
        self.bounds: dict[tuple[Hashable, int], tuple[int, int]] = {}
        self.is_exact = False
        self.value = 0
        self._was_cut = False

    def best_moves(self, moves: list[Move]) -> list[Move]:
        """The quickest win, or else the moves that are not known to lose. If `is_exact`, any will
        do.
        """
        with suppress(BudgetExhausted):
            deepest = len(self.root.placement) + 4
            is_nearly_full = self.root.placement.count(0) < NEARLY_FULL
            for depth in (0, 2, deepest) if is_nearly_full else range(deepest):
                self._was_cut = False
                self.bounds.clear()
                safe = []
                for move in moves:
                    value = self._value(self.root.after(move), depth, -1, 1)
                    if value == 1:
                        self.value, self.is_exact = 1, True
                        return [move]
                    safe += [move] * (value == 0)
                if not safe:
                    self.value, self.is_exact = -1, True
                    break
                moves = safe
                if not self._was_cut:
                    self.is_exact = True
                    break
        return moves

    def _value(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        self.budget.count()
        if outcome := position.outcome():
            self._was_cut |= outcome.provisional
            is_open = outcome.winner is None or outcome.provisional
            return 0 if is_open else -1 if outcome.winner in self.enemies else 1
        if depth == 0 or position.chances():
            self._was_cut = True
            return 0
        key = position.repetition_key(), depth
        low, high = self.bounds.get(key, (-1, 1))
        if low >= beta or high <= alpha or low == high:
            return low if low >= beta or low == high else high
        is_ours, floor, ceiling = position.turn not in self.enemies, alpha, beta
        for move in position.legal_moves():
            value = self._value(position.after(move), depth - 1, floor, ceiling)
            floor, ceiling = (
                (max(floor, value), ceiling) if is_ours else (floor, min(ceiling, value))
            )
            if floor >= ceiling:
                break
        value = max(alpha, min(beta, floor if is_ours else ceiling))
        self.bounds[key] = (value if value > alpha else low), (value if value < beta else high)
        return value
