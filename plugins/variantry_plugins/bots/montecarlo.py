"""Monte Carlo tree search, for games in which stones are placed."""

import math
from contextlib import suppress
from itertools import pairwise
from random import Random

from variantry import Analysis, Effort, Move, Position

from .budget import Budget, BudgetExhausted

_MAX_PLAYOUTS = {1: 3, 2: 20, 3: 100, 4: 500, 5: 1_000_000}  # the limit at each level
_EXPLORATION = 0.25
_RAVE_EQUIVALENCE = 300  # the larger it is, the longer RAVE outweighs a move's own results


class _Node:
    """A node of the search tree. Wins are counted for the side that made `move`.

    RAVE (rapid action value estimation) also learns from playouts in which that side played on
    the same cell later. `rave_visits` and `rave_wins` include those playouts.
    """

    __slots__ = ("children", "move", "position", "rave_visits", "rave_wins", "visits", "wins")

    def __init__(self, move: Move | None, position: Position | None = None) -> None:
        self.move, self.position = move, position
        self.children: list[_Node] | None = None
        self.visits, self.wins, self.rave_visits, self.rave_wins = 0, 0.0, 2, 1.0

    def win_rate(self) -> float:
        rave_weight = _RAVE_EQUIVALENCE / (
            _RAVE_EQUIVALENCE + 3 * self.visits * (1 + _RAVE_EQUIVALENCE / self.rave_visits)
        )
        own = self.wins / self.visits if self.visits else 0.0
        return (1 - rave_weight) * own + rave_weight * self.rave_wins / self.rave_visits


class MonteCarlo:
    def __init__(self, position: Position, effort: Effort) -> None:
        self.budget = Budget(effort)
        self.position, self.random = position, Random(effort.seed)
        self.max_playouts = min(_MAX_PLAYOUTS[effort.level], 1000 * (effort.depth or 1000))
        self.max_playout_plies = 3 * len(position.placement)

    def run(self, by: str) -> Analysis:
        position, root = self.position, _Node(None, self.position)
        root.children = self._children(position)
        passes = [move for move in position.legal_moves() if move.target is None]
        for move in passes + position.shortlist()[:8]:
            after = position.after(move)
            if not after.legal_moves() and (end := after.outcome()) and end.winner == position.turn:
                return Analysis(line=(move,), by=by, score=1.0, unit="chance")
        with suppress(BudgetExhausted):
            while root.visits < self.max_playouts:
                self._simulate(root)
        line, node = [], root
        while node.children and (node is root or node.visits > 1):
            node = max(node.children, key=lambda each: (each.visits, each.win_rate()))
            line.append(node)
        moves = tuple(each.move for each in line if each.move is not None)
        chance = round(line[0].wins / line[0].visits, 2) if line[0].visits else None
        return Analysis(line=moves, by=by, score=chance, unit="chance", nodes=self.budget.nodes)

    def _children(self, position: Position) -> list[_Node]:
        moves = position.shortlist()
        if len(moves) > 8:  # a short list already has its best moves first
            self.random.shuffle(moves)
        return [_Node(move) for move in moves]

    def _simulate(self, root: _Node) -> None:
        path, position = [root], self.position
        while path[-1].visits or path[-1] is root:
            node = path[-1]
            if node.children is None:
                node.children = self._children(position)
            if not node.children:
                break
            exploration = _EXPLORATION * math.sqrt(math.log(node.visits + 1))
            path.append(
                max(
                    node.children,
                    key=lambda b: b.win_rate() + exploration / math.sqrt(b.visits + 1),
                )
            )
            assert path[-1].move is not None
            position = path[-1].position = path[-1].position or position.after(path[-1].move)
        played: dict[int | None, str] = {}
        winner = self._play_out(position, played)
        for parent, child in reversed(list(pairwise(path))):
            assert parent.position is not None and child.move is not None
            side = played[child.move.target] = parent.position.turn
            result = 0.5 if winner is None else float(winner == side)
            child.visits += 1
            child.wins += result
            for sibling in parent.children or ():
                if sibling.move is not None and played.get(sibling.move.target) == side:
                    sibling.rave_visits += 1
                    sibling.rave_wins += result
        root.visits += 1

    def _play_out(self, position: Position, played: dict[int | None, str]) -> str | None:
        """The winner of a random game. Notes in `played` which side played first on each cell."""
        self.budget.count_node()
        for _ in range(self.max_playout_plies):
            if not position.legal_moves():
                break
            self.budget.count_node()
            move = self.random.choice(position.shortlist())
            played.setdefault(move.target, position.turn)
            position = position.after(move)
        outcome = position.outcome()
        return outcome.winner if outcome else None
