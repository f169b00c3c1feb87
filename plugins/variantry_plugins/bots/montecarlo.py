"""Monte Carlo tree search, for games in which stones are placed."""

import math
from contextlib import suppress
from itertools import pairwise
from random import Random

from variantry import Analysis, Effort, Move, Position

from .budget import Budget, Spent

_PLAYOUTS = {1: 3, 2: 20, 3: 100, 4: 500, 5: 1_000_000}  # the most, for each level
_EXPLORATION = 0.25
_TRUST = 300  # the visits at which a move's own results outweigh those of playing it later


class _Branch:
    """`wins` are for the side that made `move`. `later` counts games in which it came later."""

    __slots__ = ("branches", "later", "later_wins", "move", "position", "visits", "wins")

    def __init__(self, move: Move | None, position: Position | None = None) -> None:
        self.move, self.position = move, position
        self.branches: list[_Branch] | None = None
        self.visits, self.wins, self.later, self.later_wins = 0, 0.0, 2, 1.0

    def promise(self) -> float:
        borrowed = _TRUST / (_TRUST + 3 * self.visits * (1 + _TRUST / self.later))
        own = self.wins / self.visits if self.visits else 0.0
        return (1 - borrowed) * own + borrowed * self.later_wins / self.later


class MonteCarlo:
    def __init__(self, position: Position, effort: Effort) -> None:
        self.budget = Budget(effort)
        self.position, self.random = position, Random(effort.seed)
        self.playouts = min(_PLAYOUTS[effort.level], 1000 * (effort.depth or 1000))
        self.longest = 3 * len(position.placement)

    def run(self, by: str) -> Analysis:
        position, root = self.position, _Branch(None, self.position)
        root.branches = self._branches(position)
        passes = [move for move in position.legal_moves() if move.target is None]
        for move in passes + position.shortlist()[:8]:
            after = position.after(move)
            if not after.legal_moves() and (end := after.outcome()) and end.winner == position.turn:
                return Analysis(line=(move,), by=by, score=1.0, unit="chance")
        with suppress(Spent):
            while root.visits < self.playouts:
                self._grow(root)
        line, branch = [], root
        while branch.branches and (branch is root or branch.visits > 1):
            branch = max(branch.branches, key=lambda each: (each.visits, each.promise()))
            line.append(branch)
        moves = tuple(each.move for each in line if each.move is not None)
        chance = round(line[0].wins / line[0].visits, 2) if line[0].visits else None
        return Analysis(line=moves, by=by, score=chance, unit="chance", nodes=self.budget.nodes)

    def _branches(self, position: Position) -> list[_Branch]:
        moves = position.shortlist()
        if len(moves) > 8:  # a short list is in order of merit
            self.random.shuffle(moves)
        return [_Branch(move) for move in moves]

    def _grow(self, root: _Branch) -> None:
        path, position = [root], self.position
        while path[-1].visits or path[-1] is root:
            branch = path[-1]
            if branch.branches is None:
                branch.branches = self._branches(position)
            if not branch.branches:
                break
            width = _EXPLORATION * math.sqrt(math.log(branch.visits + 1))
            path.append(
                max(branch.branches, key=lambda b: b.promise() + width / math.sqrt(b.visits + 1))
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
            for sibling in parent.branches or ():
                if sibling.move is not None and played.get(sibling.move.target) == side:
                    sibling.later += 1
                    sibling.later_wins += result
        root.visits += 1

    def _play_out(self, position: Position, played: dict[int | None, str]) -> str | None:
        """The winner of a random game. `played` gets who was first on each cell."""
        self.budget.spend()
        for _ in range(self.longest):
            if not position.legal_moves():
                break
            self.budget.spend()
            move = self.random.choice(position.shortlist())
            played.setdefault(move.target, position.turn)
            position = position.after(move)
        outcome = position.outcome()
        return outcome.winner if outcome else None
