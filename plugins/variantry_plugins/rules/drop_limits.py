"""What a piece from off the board may not do."""

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Move,
    Options,
    Outcome,
    Piece,
    PieceName,
    PieceNames,
    Position,
    Rank,
    Rule,
    hookimpl,
)

from ..support.phrases import series


class DropLimitsOptions(Options):
    per_file: dict[PieceName, int] = Field(
        {}, description="For a piece, the most that a drop may leave a side with on one file."
    )
    no_check: PieceNames = Field([], description="Pieces that may not be dropped to give check.")
    no_mate: PieceNames = Field([], description="Pieces that may not be dropped to give mate.")
    mate_loses: bool = Field(False, description="Whether such a mate is allowed, but loses.")


class DropLimits(Rule[DropLimitsOptions]):
    """Forbids drops that double a piece on a file, give check or give mate."""

    name = "drop_limits"
    requires = ("hands",)

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        self.decisive = options.mate_loses
        self.gentle = {*options.no_check, *([] if options.mate_loses else options.no_mate)}
        self.limited = self.gentle | options.per_file.keys()

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "drop" and move.piece is not None and move.piece.name in self.limited

    def _is_crowded(self, position: Position, piece: Piece, cell: int) -> bool:
        most, files = self.options.per_file.get(piece.name), self.variant.board.files
        return (
            most is not None and position.placement[cell % files :: files].count(piece.code) >= most
        )

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        piece, cell = draft.move.piece, draft.move.target
        if piece is None or cell is None or not self.affects(draft.move):
            return None
        if self._is_crowded(draft.before, piece, cell):
            return f"that file has no room for another {piece.name} of yours"
        if piece.name not in self.gentle or not draft.in_check(self.variant.opponent(draft.mover)):
            return None
        if piece.name in self.options.no_check:
            return f"a {piece.name} may not be dropped to give check"
        if not draft.freeze().permitted_moves():
            return f"a {piece.name} may not be dropped to give mate"
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        drops = [move for move in moves if move.origin is None and self.affects(move)]
        if not drops:
            return moves
        harmless = set(position.unchecked(drops, self.variant.opponent(position.turn)))
        banned = {
            move
            for move in drops
            if (move.piece and self._is_crowded(position, move.piece, move.target or 0))
            or (move not in harmless and self.forbid(position.trial(move)))
        }
        return [move for move in moves if move.origin is not None or move not in banned]

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        move = position.last_move
        if not (self.options.mate_loses and move and move.tag == "drop" and move.piece):
            return None
        if move.piece.name in self.options.no_mate and position.in_check():
            mate = Ending(Outcome(position.turn, "drop_mate"), Rank.MATE, priority=1)
            return None if position.permitted_moves() else mate
        return None

    @hookimpl
    def describe(self) -> str:
        options = self.options
        parts = [
            f"A drop may not leave you with more than {most} {name} on a file."
            for name, most in options.per_file.items()
        ]
        if options.no_check:
            parts.append(f"A dropped {series(options.no_check)} may not give check.")
        if options.no_mate:
            ban = "loses if it gives mate" if options.mate_loses else "may not give mate"
            parts.append(f"A dropped {series(options.no_mate)} {ban}.")
        return " ".join(parts)
