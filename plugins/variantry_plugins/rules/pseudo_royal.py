"""Pieces that must be kept safe only when few of them are left."""

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Options,
    Outcome,
    PieceNames,
    Position,
    Rank,
    Rule,
    View,
    hookimpl,
)

from ..support.castling_path import why_path_is_unsafe
from ..support.phrases import series


class PseudoRoyalOptions(Options):
    pieces: PieceNames = Field(min_length=1, description="The pieces, counted together.")
    count: int = Field(1, ge=1, description="The most that a side can have while they are royal.")


class PseudoRoyal(Rule[PseudoRoyalOptions]):
    """A side's last pieces of a kind may not be left attacked, and can be mated."""

    name = "pseudo_royal"
    conflicts = ("explosion",)

    @hookimpl
    def prepare(self) -> None:
        self.pieces = {s: self.variant.pieces(self.options.pieces, s) for s in self.variant.sides}

    def _guarded(self, view: View, side: str) -> list[int]:
        cells = view.find(self.pieces[side])
        return cells if len(cells) <= self.options.count else []

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        move = draft.move
        # One that was royal as the move began stays so through it, even if the move makes another.
        before = self._guarded(draft.before, draft.mover)
        cells = {move.target if cell == move.origin else cell for cell in before}
        cells.update(self._guarded(draft, draft.mover))
        if any(cell is not None and draft.attackers(cell) for cell in cells):
            return f"your {series(self.options.pieces)} would be in check"
        if move.tag.startswith("castle") and move.origin in before:
            return why_path_is_unsafe(draft)
        return None

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        attacked = any(map(position.attackers, self._guarded(position, position.turn)))
        if attacked and not position.permitted_moves():
            return Ending(Outcome(self.variant.opponent(position.turn), "checkmate"), Rank.MATE)
        return None

    @hookimpl
    def describe(self) -> str:
        options = self.options
        return (
            f"While you have no more than {options.count} of the {series(options.pieces)}, no move "
            "may leave one attacked. If one is, and you have no move, you lose."
        )
