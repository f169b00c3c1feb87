"""Passing, and the end of play by passes."""

from typing import Literal

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Outcome,
    Position,
    Rule,
    Setup,
    hookimpl,
)

PASS = Move("pass", tag="pass")


class PassingOptions(Options):
    when: Literal["always", "stuck", "only_one_stuck"] = Field(
        "always",
        description=(
            "When a side may pass. With `always`, on any turn. With `stuck`, only if it has no "
            "other move. With `only_one_stuck`, only if it has no other move and the opponent "
            "has one."
        ),
    )
    stop_after: int = Field(
        2, ge=0, description="How many passes in a row end the game. With 0, passes never end it."
    )
    by_piece: bool = Field(
        False,
        description=(
            "If true, a pass is written as engines write it: as a move of the royal piece to its "
            "own cell, such as `e2e2`. A side with no royal piece uses its first piece on the "
            "board."
        ),
    )


class Passing(Rule[PassingOptions]):
    """Adds the move `pass`, which gives up the turn.

    By default two passes in a row end the game. It is then a draw, unless a rule such as `counting`
    or `tiebreak` picks a winner.
    """

    name = "passing"
    conflicts = ("passing",)
    decisive = False

    @hookimpl
    def prepare(self) -> None:
        self.passes = self.state(0, counted=False)
        names = self.variant.board.names if self.options.by_piece else ()
        self.in_place = [Move(name * 2, tag="pass", aliases=("pass",)) for name in names]

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        if not self.in_place:
            return [PASS]
        side = position.turn
        cells = position.find(self.variant.royals(side) or self.variant.pieces(side=side))
        return [self.in_place[min(cells)]] if cells else []

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        when = self.options.when
        if when == "always":
            return moves
        others = [move for move in moves if move.tag != "pass"]
        if others or when == "stuck" or self.passes.get(position):
            return others or (moves if when == "stuck" else [])
        return [move for move in moves if position.trial(move).freeze().permitted_moves()]

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return "you may pass only when you have no other move"

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        self.passes.set(draft, self.passes.get(draft) + 1 if draft.move.tag == "pass" else 0)

    @hookimpl
    def stop(self, position: Position) -> Outcome | None:
        if 0 < self.options.stop_after <= self.passes.get(position):
            return Outcome(None, "passes")
        return None

    @hookimpl
    def resume(self, setup: Setup) -> None:
        self.passes.set(setup, 0)

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if field := fen.take("passes=([0-9]{1,9})"):
            if 0 < self.options.stop_after < int(field[1]):
                raise InvalidPosition(f"play stops after {self.options.stop_after} passes")
            self.passes.set(setup, int(field[1]))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if passes := self.passes.get(position):
            fen.extras.append(f"passes={passes}")

    @hookimpl
    def info(self, position: Position) -> dict[str, int]:
        return {"passes": self.passes.get(position)}

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        count, when = self.options.stop_after, self.options.when
        if when == "only_one_stuck":
            return "If you have no move, you pass. If neither side has a move, the game ends."
        text = "You may pass on any turn." if when == "always" else "If you have no move, you pass."
        return text + (f" Play stops after {count} passes in a row." if count else "")
