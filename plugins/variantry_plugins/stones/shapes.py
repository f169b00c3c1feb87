"""What a beginner is taught about where to play in Go, as a score for a move. Part of the
kernel.
"""

from typing import Final, final

from .playout import EDGE, Playout

_FAR: Final = 6


@final
class Shapes:
    """Scores moves on the board as it stands now. 0 is an ordinary move, and 3 is an urgent one."""

    def __init__(self, board: Playout, width: int, colour: int, last: int) -> None:
        self.board: Final = board
        self.width: Final = width
        self.height: Final = len(board.colour) // width
        self.colour: Final = colour
        self.last: Final = last
        self.to_own: Final = self._distances(colour)
        self.to_enemy: Final = self._distances(3 - colour)

    def _distances(self, colour: int) -> list[int]:
        """Steps from the nearest stone of that colour, across empty points."""
        board = self.board
        steps = [0 if each == colour else _FAR for each in board.colour]
        cells = [cell for cell in range(len(steps)) if steps[cell] == 0]
        for cell in cells:
            for side in board.sides:
                if board.colour[cell + side] == 0 and steps[cell + side] > steps[cell] + 1:
                    steps[cell + side] = steps[cell] + 1
                    cells.append(cell + side)
        return steps

    def score(self, cell: int) -> float:
        score = self._placement(cell) + self._fight(cell) + self._contact(cell)
        if self.last != 0:
            across = abs(cell % self.width - self.last % self.width)
            up = abs(cell // self.width - self.last // self.width)
            is_fighting = self.to_own[cell] <= 2 and self.to_enemy[cell] <= 2
            score += 0.0 if across + up > 3 else 0.6 if is_fighting else 0.25
        return score

    def _placement(self, cell: int) -> float:
        """Corners first, then the sides, on the third and fourth lines, and not too near to
        friends.
        """
        x, y = cell % self.width, cell // self.width
        across, up = min(x, self.width - 1 - x), min(y, self.height - 1 - y)
        line, along = min(across, up), max(across, up)
        own, enemy = self.to_own[cell], self.to_enemy[cell]
        nearest, is_small = min(own, enemy), self.width <= 13
        if line == 1:
            return -2.0 if enemy > 2 or nearest > 1 else -0.8
        if line == 2:
            return -1.2 if enemy > 2 else -0.2
        if is_small:
            return (0.6 if nearest > 2 else 0.0) + (0.2 if line > 3 else 0.0)
        if line > 4:
            return 0.1 if own == 2 and enemy <= 4 else -0.1 if nearest <= 2 else -0.6
        if nearest >= _FAR - 1 and along <= 4:
            return 1.8 if along == 4 else 1.2  # an empty corner
        if nearest >= 3:
            return (1.1 if along <= 6 and nearest == 3 else 0.8) - (0.15 if line == 4 else 0.0)
        return 0.3 if own == 2 or own == 3 else -0.5 if enemy > 3 else 0.0

    def _fight(self, cell: int) -> float:
        """Capture, save stones that are in atari, and do not put your own into it."""
        board, colour = self.board, self.colour
        liberties = len(board.liberties_after(cell, colour, 3))
        score = 0.0
        captures = False
        seen: list[int] = []
        for side in board.sides:
            beside, head = board.colour[cell + side], board.head[cell + side]
            if beside == 0 or beside == EDGE or head in seen:
                continue
            seen.append(head)
            theirs: list[int] = []
            board.add_liberties(head, 0, theirs, 3)
            size = min(6, board.stones[head])
            if beside != colour and len(theirs) == 1:
                captures = True
                score += (1.0 if self._is_caught(head, cell) else 2.0) + 0.4 * size
            elif beside == colour and len(theirs) == 1:
                score += 1.8 + 0.4 * size if liberties > 2 else 0.3 if liberties == 2 else 0.0
            elif len(theirs) == 2 and liberties > (2 if beside == colour else 1):
                score += 0.4 + 0.1 * size
        return score - (3.0 if liberties < 2 and not captures else 0.0)

    def _is_caught(self, head: int, liberty: int) -> bool:
        """Whether a chain in atari could not get away in any case, so that there is no hurry."""
        return len(self.board.liberties_after(liberty, self.board.colour[head], 2)) < 2

    def _contact(self, cell: int) -> float:
        """The shapes among the eight points around: cut, connect and block, but no empty
        triangle.
        """
        board, own, enemy = self.board, self.colour, 3 - self.colour
        score = 0.0
        touching = 0
        for side in board.sides:
            touching += 1 if board.colour[cell + side] == enemy else 0
        for across in (-1, 1):
            for up in (-self.width, self.width):
                one, other = board.colour[cell + across], board.colour[cell + up]
                corner = board.colour[cell + across + up]
                is_apart = board.head[cell + across] != board.head[cell + up]
                if one == other and corner + one == 3 and one != 0 and one != EDGE and is_apart:
                    score += 1.0  # a cutting point
                elif (
                    one + other + corner == 2 * own
                    and one != enemy
                    and other != enemy
                    and corner != enemy
                ):
                    score -= 0.6  # an empty triangle
                elif corner == own and (
                    (one == enemy and other == 0) or (other == enemy and one == 0)
                ):
                    score += 0.5  # bending round an enemy stone
                elif corner == enemy and (
                    (one == own and other == 0) or (other == own and one == 0)
                ):
                    score += 0.3  # extending from a stone that is touched
        if touching > 0 and self.to_own[cell] > 2:
            score -= 0.6  # a lone stone against an enemy one
        return min(1.4, score)
