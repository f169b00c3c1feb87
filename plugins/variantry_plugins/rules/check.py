"""Royal pieces, check and checkmate."""

from collections.abc import Iterator

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Move,
    Options,
    Outcome,
    PerSide,
    Piece,
    PieceNames,
    Position,
    Rank,
    Rule,
    hookimpl,
)

from ..support.other_rules import can_take_a_royal, rule_named
from ..support.phrases import series
from ..support.results import VERBS, Result, winner


class CheckOptions(Options):
    royal: PerSide[PieceNames] = Field(
        ["king"],
        validate_default=True,
        description=(
            "The royal pieces. Give one list for both sides, or a table with a list for each side."
        ),
    )
    result: Result = Field("loss", description="The result for the side that is checkmated.")
    one_may_lack: bool = Field(
        False,
        description=(
            "If true, a position may leave out one side's royal pieces, as a mating problem in "
            "shogi does."
        ),
    )


class Check(Rule[CheckOptions]):
    """Makes some pieces royal, and adds check and checkmate.

    A side is in check when one of its royal pieces is attacked. No move may leave your own side in
    check. A side that is in check and has no legal move is checkmated, and the game ends.
    """

    name = "check"
    conflicts = ("check",)

    @hookimpl
    def royals(self) -> Iterator[Piece]:
        for side, names in self.options.royal.items():
            yield from self.variant.pieces(names, side)

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        names = self.options.royal[draft.mover]
        for removal in draft.removed:
            if removal.piece.side == draft.mover and removal.piece.name in names:
                return f"your {removal.piece.name} would be lost"
        if draft.in_check(draft.mover):
            return f"your {series(names)} would be in check"
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        return position.unchecked(moves)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        if position.in_check() and not position.permitted_moves():
            side = winner(self.variant, position.turn, self.options.result)
            return Ending(Outcome(side, "checkmate"), Rank.MATE)
        return None

    @hookimpl
    def reject(self, position: Position) -> str | None:
        for side in self.variant.sides:
            royals = self.variant.royals(side)
            if not royals:
                continue
            name = series(self.options.royal[side])
            count, most = len(position.find(royals)), max(1, len(self.variant.initial(royals)))
            if count == 0 and not self._may_lack(position, side):
                return f"{side} has no {name}"
            if count > most and not self._can_be_gained(royals):
                return f"{side} has {count} {name}s, and starts with {most}"
            if side != position.turn and position.in_check(side) and not _ended_by_pass(position):
                return f"{side} is in check, but it is {position.turn}'s turn"
        return None

    def _may_lack(self, position: Position, side: str) -> bool:
        if self.options.one_may_lack:
            others = (self.variant.royals(other) for other in self.variant.sides if other != side)
            if any(map(position.find, others)):
                return True
        variant = self.variant
        cells, royals = variant.board.cells, variant.royals(side)
        changes = (
            m.becomes for piece in royals for cell in cells for m in variant.reach(piece, cell)
        )
        if can_take_a_royal(variant) or any(piece not in (None, *royals) for piece in changes):
            return True
        # An explosion ends the game if it takes a royal piece, and it cannot take both sides'.
        return bool(rule_named(variant, "explosion")) and any(
            position.find(self.variant.royals(other)) or not self.variant.royals(other)
            for other in self.variant.sides
        )

    def _can_be_gained(self, royals: list[Piece]) -> bool:
        variant = self.variant
        return any(
            (piece in royals and variant.may_appear(piece, cell))
            or any(move.becomes in royals for move in variant.reach(piece, cell))
            for piece in variant.pieces(side=royals[0].side)
            for cell in variant.board.cells
        )

    @hookimpl
    def describe(self) -> str:
        names = series(dict.fromkeys(n for names in self.options.royal.values() for n in names))
        verb = VERBS[self.options.result]
        return (
            f"You may not make a move that leaves your {names} under attack (in check). A side "
            f"that is in check and has no legal move is checkmated and {verb}."
        )


def _ended_by_pass(position: Position) -> bool:
    """Whether a pass ended the game. A rule may allow such a pass even in check."""
    return bool(position.info().get("passes")) and not position.legal_moves()
