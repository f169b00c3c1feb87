"""Monte Carlo tree search on a board that is made for quick games of Go. Part of the kernel.

A move's worth mixes three things: its own results, the results of games in which it was played
later (RAVE), and its shape, which counts as some games that were never played.
"""

from typing import Final, final

from ...stones.playout import Playout
from ...stones.shapes import Shapes

_VISITS_TO_EXPAND: Final = 6
_RAVE_EQUIVALENCE: Final = (
    1500.0  # the larger it is, the longer RAVE outweighs a move's own results
)


@final
class Node:
    """Wins are counted for the colour that played on `cell`."""

    def __init__(self, cell: int, shape: float, trust: float) -> None:
        self.cell: Final = cell
        self.bias: Final = shape * trust
        self.children: list[Node] | None = None
        self.visits = 0
        self.wins = 0.0
        self.rave_visits = 12.0
        self.rave_wins = 6.0

    def worth(self) -> float:
        visits, rave = self.visits, self.rave_visits
        share = rave / (rave + visits + rave * visits / _RAVE_EQUIVALENCE * 20)
        own = self.wins / visits if visits > 0 else 0.0
        return (1 - share) * own + share * self.rave_wins / rave + self.bias / (1 + visits / 60)


@final
class GoTree:
    """`needed` is the lead in points of the board that the first colour needs for a draw."""

    def __init__(
        self, board: Playout, width: int, colour: int, last: int, cells: list[int], needed: float
    ) -> None:
        self.board: Final = board
        self.width: Final = width
        self.colour: Final = colour
        self.needed: Final = needed
        # On a large board, a few random games say much less than the shape does.
        self.trust: Final = 0.07 if width <= 13 else 0.22
        self.root: Final = Node(last, 0.0, 0.0)
        self.owners: Final[list[int]] = [0] * len(board.colour)
        board.reset()
        self.root.children = self._children(cells, colour, last)

    def _children(self, cells: list[int], colour: int, last: int) -> list[Node]:
        board, shapes = self.board, Shapes(self.board, self.width, colour, last)
        return [
            Node(cell, shapes.score(cell) + board.random_below(100) / 500, self.trust)
            for cell in cells
            if board.is_sensible(cell, colour)
        ]

    def simulate(self) -> int:
        """Play one game, and return the number of its moves."""
        board, colour, node = self.board, self.colour, self.root
        board.reset()
        path, first_players = [node], [0] * len(board.colour)
        while node.children:
            best, most = node.children[0], -9.0
            for child in node.children:
                worth = child.worth()
                if worth > most:
                    best, most = child, worth
            node = best
            path.append(node)
            board.play(node.cell, colour)
            colour = 3 - colour
            if node.children is None and node.visits >= _VISITS_TO_EXPAND:
                node.children = self._children(board.empty.copy(), colour, node.cell)
        moves = board.play_out(colour, node.cell, first_players)
        margin = board.add_owners(self.owners) - self.needed
        # The size of a win counts a little, so that it plays sensibly when the result is clear.
        result = (0.9 if margin > 0 else 0.1 if margin < 0 else 0.5) + max(
            -0.1, min(0.1, margin / len(self.owners) / 3)
        )
        for index in range(len(path) - 1, 0, -1):
            colour = 3 - colour
            own, node = result if colour == 1 else 1 - result, path[index]
            node.visits += 1
            node.wins += own
            first_players[node.cell] = colour
            for sibling in path[index - 1].children or []:
                if first_players[sibling.cell] == colour:
                    sibling.rave_visits += 1
                    sibling.rave_wins += own
        self.root.visits += 1
        return moves + len(path)
