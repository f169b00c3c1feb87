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
from ..support.move_filters import doubtful, not_onto


class KoOptions(Options):
    superko: Literal["none", "positional", "situational"] = Field(
        "none", description="Also forbid any earlier board, or any with the same side to move."
    )


class Ko(Rule[KoOptions]):
    """A lone stone that has just captured one stone cannot be taken back on the next move."""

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
        self.halves = {
            side: [partial(self._half, side, start) for start in (0, 1)] for side in self.owners
        }

    def _half(self, side: str, start: int, view: View, more: int = 0) -> int:
        """A digest of how many stones a side has, and of where they are on every other cell."""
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
            half = self.halves[draft.mover][0]
            for earlier in draft.before.recall(half, half(draft)):
                if earlier.placement == draft.placement and (
                    self.options.superko == "positional" or earlier.turn == draft.turn
                ):
                    return "that repeats an earlier board (superko)"
        return None

    def _suspects(self, position: Position) -> set[int]:
        """The points where a stone might bring back an earlier board, found without trying any."""
        now, grid, side = position.placement, self.grid, position.turn
        suspects: set[int] = set()
        # Whatever it captures, a stone that stays adds one to the mover's, on one half only.
        for half in self.halves[side]:
            for earlier in position.recall(half, half(position, 1)):
                suspects.add(grid.first_extra(earlier.placement, now, self.owners[side]))
        # A suicide leaves the enemy as they are, and the mover with a group less.
        enemy = self.halves[self.variant.opponent(side)][0]
        for earlier in position.recall(enemy, enemy(position)):
            if (cell := grid.first_extra(now, earlier.placement, self.owners[side])) >= 0:
                suspects.update(c for c in grid.border(grid.block(now, cell)) if not now[c])
        return suspects

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        point = self.point.get(position)
        if point is not None:
            moves = not_onto(moves, point)
        if self.options.superko == "none":
            return moves
        suspects = self._suspects(position)
        banned = [move for move in doubtful(moves, suspects) if self.forbid(position.trial(move))]
        return [move for move in moves if move not in banned] if banned else moves

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if fen.square == "-":
            return
        point = self.variant.board.cell(fen.square)
        if point is None:
            raise InvalidPosition("there is only one ko at a time")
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
            "none": "A lone stone that has just captured one cannot be taken back at once (ko).",
            "positional": "No stone may bring back an earlier board.",
            "situational": "No stone may bring back an earlier board with the same side to move.",
        }[self.options.superko]
