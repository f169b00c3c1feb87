"""Limits on dropping pieces from the hand."""

from collections.abc import Iterator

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

from ..support.phrases import amount, series


class DropLimitsOptions(Options):
    per_file: dict[PieceName, int] = Field(
        {}, description="For a piece, how many of them a side may have on one file after a drop."
    )
    no_check: PieceNames = Field(
        [], description="The pieces that may not give check when they are dropped."
    )
    no_mate: PieceNames = Field(
        [], description="The pieces that may not give checkmate when they are dropped."
    )
    mate_loses: bool = Field(
        False,
        description=(
            "If true, a checkmate by a piece in `no_mate` is legal, but the side that drops it "
            "loses."
        ),
    )


class DropLimits(Rule[DropLimitsOptions]):
    """Forbids certain drops, as shogi forbids a second pawn on a file and mate by a pawn drop."""

    name = "drop_limits"
    requires = ("hands",)

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        self.decisive = options.mate_loses
        self.limited_in_checks = {
            *options.no_check,
            *([] if options.mate_loses else options.no_mate),
        }
        self.limited = self.limited_in_checks | options.per_file.keys()

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "drop" and move.piece is not None and move.piece.name in self.limited

    def _file_is_full(self, position: Position, piece: Piece, cell: int) -> bool:
        most, files = self.options.per_file.get(piece.name), self.variant.board.files
        return (
            most is not None and position.placement[cell % files :: files].count(piece.code) >= most
        )

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        piece, cell = draft.move.piece, draft.move.target
        if piece is None or cell is None or not self.affects(draft.move):
            return None
        if self._file_is_full(draft.before, piece, cell):
            return f"that file has no room for another {piece.name} of yours"
        if piece.name not in self.limited_in_checks or not draft.in_check(
            self.variant.opponent(draft.mover)
        ):
            return None
        if piece.name in self.options.no_check:
            return f"a {piece.name} may not be dropped to give check"
        # If the drop is illegal anyway, every reply that is a drop would seem to give check too.
        if not draft.in_check(draft.mover) and not draft.freeze().permitted_moves():
            return f"a {piece.name} may not be dropped to give mate"
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        drops = [move for move in moves if move.origin is None and self.affects(move)]
        if not drops:
            return moves
        not_checking = set(position.unchecked(drops, self.variant.opponent(position.turn)))
        banned = {
            move
            for move in drops
            if (move.piece and self._file_is_full(position, move.piece, move.target or 0))
            or (move not in not_checking and self.forbid(position.trial(move)))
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
    def warn(self) -> Iterator[str]:
        if not (self.limited or self.options.no_mate):
            yield "it limits no piece; give per_file, no_check or no_mate"

    @hookimpl
    def describe(self) -> str:
        options = self.options
        parts = [
            f"You may not drop a {name} on a file where you already have {amount(most, name)}."
            for name, most in options.per_file.items()
        ]
        if options.no_check:
            parts.append(f"A dropped {series(options.no_check)} may not give check.")
        if options.no_mate:
            ban = "loses the game if it mates" if options.mate_loses else "may not give checkmate"
            parts.append(f"A dropped {series(options.no_mate)} {ban}.")
        return " ".join(parts)
