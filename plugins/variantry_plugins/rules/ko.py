"""The bans on repeating a board: ko and superko."""

from functools import partial
from typing import Literal

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    State,
    View,
    hookimpl,
)

from ..stones.grid import Grid
from ..support.move_filters import not_onto, onto_or_from_board


class KoOptions(Options):
    superko: Literal["none", "positional", "situational"] = Field(
        "none",
        description=(
            "A wider ban on repetition. With `positional`, no move may repeat any earlier board. "
            "With `situational`, no move may repeat an earlier board with the same side to move. "
            "A pass is always allowed."
        ),
    )


class Ko(Rule[KoOptions]):
    """Go's ko rule, which stops two sides from capturing and recapturing one stone for ever.

    If a single stone has just captured exactly one stone, the opponent may not capture it back on
    the next move.
    """

    name = "ko"
    conflicts = ("ko",)
    foresees = ("surround",)

    @hookimpl
    def prepare(self) -> None:
        self.grid = Grid(self.variant)
        self.point: State[int | None] = self.state(None)
        self.owners = {side: owner for owner, side in enumerate(self.variant.sides, 1)}
        self.masks = {
            side: bytes(o == owner for o in self.grid.owners) for side, owner in self.owners.items()
        }
        self.half_hashes = {
            side: [partial(self._half_hash, side, start) for start in (0, 1)]
            for side in self.owners
        }

    def _half_hash(self, side: str, start: int, view: View, more: int = 0) -> int:
        """A hash of a side's number of stones, and of its stones on the even or the odd cells."""
        stones = view.placement.translate(self.masks[side])
        return hash((stones.count(1) + more, stones[start::2]))

    def _is_ko(self, view: View, point: int, stone: int) -> bool:
        """Whether the lone stone on `stone` has `point` as its only liberty."""
        placement, owners = view.placement, self.grid.owners
        around = [owners[placement[cell]] for cell in self.grid.neighbours[stone] if cell != point]
        owner = owners[placement[stone]]
        return bool(owner) and not placement[point] and 0 not in around and owner not in around

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        point = None
        if len(draft.removed) == 1 and (stone := draft.move.target) is not None:
            taken = draft.removed[0].cell
            if taken in self.grid.neighbours[stone] and self._is_ko(draft, taken, stone):
                point = taken
        self.point.set(draft, point)

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        point = self.point.get(draft.before)
        if draft.move.target is None:
            return None
        if draft.move.target == point:
            return "that retakes the ko"
        if self.options.superko != "none":
            half_hash = self.half_hashes[draft.mover][0]
            for earlier in draft.before.recall(half_hash, half_hash(draft)):
                if earlier.placement == draft.placement and (
                    self.options.superko == "positional" or earlier.turn == draft.turn
                ):
                    return "that repeats an earlier board (superko)"
        return None

    def _superko_candidates(self, position: Position) -> set[int]:
        """The points where a stone might repeat an earlier board, found without playing a move."""
        now, grid, side = position.placement, self.grid, position.turn
        candidates: set[int] = set()
        # Unless it is suicide, a move adds one stone of the mover's, so one half stays the same.
        for half_hash in self.half_hashes[side]:
            for earlier in position.recall(half_hash, half_hash(position, 1)):
                candidates.add(grid.first_added_stone(earlier.placement, now, self.owners[side]))
        # A suicide leaves the enemy's stones the same, and removes one group of the mover's.
        enemy = self.half_hashes[self.variant.opponent(side)][0]
        for earlier in position.recall(enemy, enemy(position)):
            if (cell := grid.first_added_stone(now, earlier.placement, self.owners[side])) >= 0:
                candidates.update(c for c in grid.border(grid.block(now, cell)) if not now[c])
        return candidates

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        point = self.point.get(position)
        if point is not None:
            moves = not_onto(moves, point)
        if self.options.superko == "none":
            return moves
        candidates = self._superko_candidates(position)
        banned = [
            move
            for move in onto_or_from_board(moves, candidates)
            if self.forbid(position.trial(move))
        ]
        return [move for move in moves if move not in banned] if banned else moves

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if fen.square == "-":
            return
        point = self.variant.board.cell(fen.square)
        if point is None:
            raise InvalidPosition("a FEN can name only one ko point")
        around = self.grid.neighbours[point]
        enclosed = all((piece := setup.at(cell)) and piece.side != setup.turn for cell in around)
        if not enclosed or not any(self._is_ko(setup, point, cell) for cell in around):
            raise InvalidPosition(f"there is no ko on {fen.square} for {setup.turn} to retake")
        self.point.set(setup, point)

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        fen.square = self.info(position)["ko"] or "-"

    @hookimpl
    def info(self, position: Position) -> dict[str, str | None]:
        point = self.point.get(position)
        return {"ko": None if point is None else self.variant.board.names[point]}

    @hookimpl
    def describe(self) -> str:
        return {
            "none": (
                "If a single stone has just captured exactly one stone, you may not capture it "
                "back on the next move (ko)."
            ),
            "positional": "You may not play a stone that repeats an earlier board (superko).",
            "situational": (
                "You may not play a stone that repeats an earlier board with the same side to "
                "move (superko)."
            ),
        }[self.options.superko]
