"""Winning by bringing a piece to a zone."""

from functools import cache
from typing import Literal

from pydantic import Field

from variantry import Ending, Options, Outcome, PieceNames, Position, Rule, View, Zone, hookimpl

from ..support.move_filters import any_on
from ..support.phrases import place, series
from ..support.results import Priority, ranked


class GoalOptions(Options):
    piece: PieceNames = Field(["king"], description="The piece, or any of the pieces, to bring.")
    zone: Zone = Field(description="Where to bring it.")
    count: int = Field(1, ge=1, description="How many to bring.")
    or_full: bool = Field(
        False, description="Whether one is enough when the zone has no room left."
    )
    when: Literal["arrived", "safe", "held"] = Field(
        "arrived", description="It wins at once, if not attacked, or if still there a turn later."
    )
    reply: bool = Field(False, description="Whether the second side may draw by arriving next.")
    priority: Priority = 0


class Goal(Rule[GoalOptions]):
    """The side whose piece stands in the zone wins."""

    name = "goal"

    @hookimpl
    def prepare(self) -> None:
        self._steps_from = cache(self._count_steps)
        sides = [side for side in self.variant.sides if self.options.zone[side]]
        self.runners = {side: self.variant.pieces(self.options.piece, side) for side in sides}
        self.aims = [
            (
                side,
                list(self.options.zone[side]),
                {p.code for p in self.variant.pieces(self.options.piece, side)},
            )
            for side in self.variant.sides
        ]
        self.cells = sorted({cell for _, cells, _ in self.aims for cell in cells})
        self.codes = {piece.code for piece in self.variant.pieces(self.options.piece)}

    def _counts(self, view: View, side: str, cells: list[int], codes: set[int]) -> bool:
        """Whether a side that has some piece in the zone has done enough."""
        options, placement = self.options, view.placement
        there = [cell for cell in cells if placement[cell] in codes]
        full = options.or_full and view.turn != side and all(placement[cell] for cell in cells)
        if len(there) < options.count and not full:
            return False
        if options.when == "safe":  # with one to spare, a capture leaves enough
            return len(there) > options.count or not any(map(view.attackers, there))
        return options.when == "arrived" or view.turn == side

    def _arrived(self, view: View) -> list[str]:
        placement = view.placement
        return [
            side
            for side, cells, codes in self.aims
            if any_on(placement, cells, codes) and self._counts(view, side, cells, codes)
        ]

    @hookimpl
    def stop(self, position: Position) -> Ending | None:
        arrived = any_on(position.placement, self.cells, self.codes) and self._arrived(position)
        if not arrived:
            return None
        last = self.variant.sides[-1]
        if self.options.reply and position.turn == last and last not in arrived:
            replies = map(position.trial, position.permitted_moves())
            if any(last in self._arrived(reply) for reply in replies):
                return None
        outcome = Outcome(arrived[0] if len(arrived) == 1 else None, self.name)
        return ranked(outcome, self.options.priority)

    @hookimpl
    def warn(self) -> list[str] | None:
        room = max(map(len, self.options.zone.values()))
        if room >= self.options.count or (room and self.options.or_full):
            return None
        return [f"the zone has room for only {room}" if room else "the zone is empty"]

    @hookimpl
    def evaluate(self, position: Position, score: float) -> float:
        for side, pieces in self.runners.items():
            if found := sorted(self._steps_from(side, cell) for cell in position.find(pieces)):
                nearest = found[: self.options.count]
                steps = sum(nearest) / len(nearest)
                near = 4 / (steps + 1) - steps * (1.5 if self.options.reply else 0.1)
                score += near if side == position.turn else -near
        return score

    def _count_steps(self, side: str, cell: int) -> int:
        board, zone = self.variant.board, self.options.zone[side]
        file, rank = board.file(cell), board.rank(cell)
        return min(max(abs(board.file(c) - file), abs(board.rank(c) - rank)) for c in zone)

    @hookimpl
    def describe(self) -> str:
        options = self.options
        pieces = series(options.piece)
        what = f"your {pieces}" if options.count == 1 else f"{options.count} pieces ({pieces})"
        proviso = {
            "arrived": "",
            "safe": ", unless a capture there is threatened",
            "held": ", if that still stands when your turn comes again",
        }[options.when]
        text = f"Bringing {what} to {place(self.variant, options.zone)} wins{proviso}."
        if options.or_full:
            text += " One is enough if, after your move, other pieces fill the rest."
        if options.reply:
            text += f" If {self.variant.sides[-1]} arrives on the very next move, it is a draw."
        return text
