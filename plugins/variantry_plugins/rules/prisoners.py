"""Counting the pieces that each side has taken."""

from operator import add
from typing import Any

from variantry import Draft, Fen, Move, Options, Position, Rule, Setup, State, hookimpl


class Prisoners(Rule[Options]):
    """Counts the pieces that leave the board. Each is a prisoner of its owner's opponent.

    The counts are in `info()["prisoners"]`, and in the FEN as in `prisoners=2,0`. With more than
    two sides, a piece is a prisoner of the side that took it, and `lost` counts each side's losses.
    """

    name = "prisoners"
    max_sides = 8
    any_board = True
    conflicts = ("prisoners",)

    @hookimpl
    def prepare(self) -> None:
        zeros = (0,) * len(self.variant.sides)
        self.counts: dict[str, State[tuple[int, ...]]] = {
            word: self.state(zeros, counted=False)
            for word in (["prisoners"] if len(zeros) == 2 else ["prisoners", "lost"])
        }

    @hookimpl
    def quiet_record(self, move: Move) -> dict[State[Any], int] | None:
        return None if move.captures else {}

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        if not draft.removed:
            return
        sides, owners = self.variant.sides, [removal.piece.side for removal in draft.removed]
        lost = [owners.count(side) for side in sides]
        taken = lost[::-1]
        if len(sides) > 2:
            enemies = sum(map(owners.count, self.variant.enemies(draft.mover)))
            taken = [enemies * (side == draft.mover) for side in sides]
        for state, more in zip(self.counts.values(), (taken, lost), strict=False):
            state.set(draft, tuple(map(add, state.get(draft), more)))

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        numbers = ",".join(["([0-9]{1,9})"] * len(self.variant.sides))
        for word, state in self.counts.items():
            if field := fen.take(f"{word}={numbers}"):
                state.set(setup, tuple(map(int, field.groups())))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        for word, state in self.counts.items():
            fen.extras.append(f"{word}=" + ",".join(map(str, state.get(position))))

    @hookimpl
    def info(self, position: Position) -> dict[str, dict[str, int]]:
        return {
            word: dict(zip(self.variant.sides, state.get(position), strict=True))
            for word, state in self.counts.items()
        }

    @hookimpl
    def describe(self) -> str:
        whose = "the opponent's prisoners"
        if len(self.variant.sides) > 2:
            whose = "the prisoners of the side that captures them"
        return f"Pieces that are taken off the board are called {whose}."
