"""Fog of war: each side sees only where its pieces can go."""

from collections.abc import Sequence
from random import Random

from variantry import Move, Options, Position, Rule, Seen, Setup, hookimpl, say

from .. import roles
from ..support.guessing import guess_the_unseen
from ..support.move_filters import all_from_the_board
from ..support.other_rules import has
from ..support.phrases import cell_word, sentences


class Fog(Rule[Options], roles.HidesCells):
    """Hides every cell from a side, except those that its pieces stand on or could move to.

    A side also sees the pieces that it could capture, and whatever its allies see. It does not
    learn the other sides' moves. Somebody who only watches sees no cell. A new piece may be put
    only on a cell that the side sees, since a refusal would show what stands there.
    """

    name = "fog"
    max_sides = 8
    any_board = True
    by_side = ("side",)
    once = True
    # With these, the list of legal moves would show what the fog hides.
    conflicts = (roles.Royalty, roles.Placing, roles.Liberties, roles.Transfer)
    before = (roles.Castling, roles.PieceDie, roles.Compulsion, roles.Passing)

    def _sight(self, position: Position, side: str, others: Sequence[Move]) -> set[int]:
        """`others` may hold moves that rules add, such as a capture en passant."""
        team = [each for each in (side, *self.variant.allies(side)) if each not in position.out]
        cells = {cell for each in team for cell in position.find(self.variant.pieces(side=each))}
        own = [move for move in others if _is_on_board(move)]
        for move in own + [move for each in team for move in position.moves_of(each)]:
            cells.update(move.victims, move.via, () if move.aim is None else (move.aim,))
        return cells

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        if all_from_the_board(moves):
            return moves
        sight = self._sight(position, position.turn, ())
        return [m for m in moves if m.target is None or m.target in sight or _is_on_board(m)]

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return say("you may put a piece only on a square that you can see")

    @hookimpl
    def visible(self, position: Position, side: str | None) -> set[int] | range:
        if side is None:
            return set()
        if side not in self.sides:
            return self.variant.board.cells
        return self._sight(
            position, side, position.permitted_moves() if side == position.turn else ()
        )

    @hookimpl
    def sees_move(self, position: Position, side: str | None) -> bool:
        move, before = position.last_move, position.previous
        if move is None or before is None or move.tag == "out":
            return True
        return side is not None and (
            side not in self.sides or side not in self.variant.enemies(before.turn)
        )

    @hookimpl
    def imagine(self, setup: Setup, history: Sequence[Seen], random: Random) -> None:
        guess_the_unseen(setup, history, random)

    @hookimpl
    def describe(self) -> str:
        cell = cell_word(self.variant)
        return sentences(
            say(
                "You see only the {cell}s that your pieces stand on or could move to now, with "
                "whatever stands there, and any piece that you could capture. So a piece that is "
                "blocked does not show you what blocks it, unless it could capture that. You are "
                "not told the enemy's moves.",
                cell=cell,
            ),
            any(map(self.variant.allies, self.sides)) and say("You also see what your allies see."),
            has(self.variant, roles.Reserve, roles.NeutralMover)
            and say("You may put a new piece only on a {cell} that you can see.", cell=cell),
        )


def _is_on_board(move: Move) -> bool:
    return move.origin is not None and move.tag != "place"
