"""Becoming another piece on reaching a zone."""

from collections.abc import Iterator

from pydantic import Field

from variantry import Move, Options, Piece, PieceNames, Position, Rule, Zone, hookimpl

from ..support.phrases import place, series
from ..support.reachable import in_play, possible_moves, some_move_leaves


class PromotionOptions(Options):
    to: PieceNames = Field(min_length=1, description="The pieces that the player may choose from.")
    pieces: PieceNames = Field(["pawn"], description="The pieces that promote.")
    zone: Zone = Field(
        "far1", validate_default=True, description="The zone where the move must end."
    )
    optional: bool = Field(False, description="If true, the player may also choose not to promote.")
    forced: Zone = Field(
        "",
        validate_default=True,
        description="The part of the zone where a piece must promote even if `optional` is true.",
    )


class Promotion(Rule[PromotionOptions]):
    """Changes a piece into another when it moves into a zone, as a chess pawn promotes.

    The player chooses the new piece. Its letter follows the coordinates, as in `e7e8q`.
    """

    name = "promotion"
    movement_on_demand = True

    @hookimpl
    def expand_move(self, move: Move) -> list[Move] | None:
        piece, options = move.piece, self.options
        if piece is None or piece.name not in options.pieces or move.becomes is not None:
            return None
        if move.target not in options.zone[piece.side]:
            return None
        choices = [self.variant.piece(name, piece.side) for name in dict.fromkeys(options.to)]
        moves = [move.becoming(choice, choice.letter.lower()) for choice in choices]
        may_stay = options.optional and move.target not in options.forced[piece.side]
        return [*moves, move] if may_stay else moves

    @hookimpl
    def reject(self, position: Position) -> str | None:
        board, options = self.variant.board, self.options
        for piece in self.variant.pieces(options.pieces):
            may_stay = options.optional or piece.name in options.to
            home = 0 if self.variant.forward(piece.side) > 0 else board.ranks - 1
            for cell in position.find([piece]):
                is_usual = cell not in options.zone[piece.side] and board.rank(cell) != home
                if is_usual or self._can_be_put_on(piece, cell):
                    continue
                if cell in options.zone[piece.side] and not (
                    may_stay or some_move_leaves(self.variant, piece, {cell})
                ):
                    return f"the {piece} on {board.names[cell]} would have promoted"
                if board.rank(cell) == home and not self._can_stand_on(piece, home):
                    return f"a {piece} cannot stand on {board.names[cell]}, on its first rank"
        return None

    def _promotes(self, move: Move) -> bool:
        return bool(
            move.piece and move.becomes and move.target in self.options.zone[move.piece.side]
        )

    def _can_be_put_on(self, piece: Piece, cell: int) -> bool:
        en_passant = getattr(self.variant.rule("en_passant"), "options", None)
        if en_passant is not None and not en_passant.promotes:
            return True
        return cell in self.variant.initial([piece]) or self.variant.may_appear(piece, cell)

    def _can_stand_on(self, piece: Piece, rank: int) -> bool:
        board = self.variant.board
        cells = {cell for cell in board.cells if board.rank(cell) == rank}
        return not cells.isdisjoint(self.variant.initial([piece])) or some_move_leaves(
            self.variant, piece, cells
        )

    @hookimpl
    def warn(self) -> Iterator[str]:
        promoting = {
            m.piece.name for m in possible_moves(self.variant) if m.piece and self._promotes(m)
        }
        for name in in_play(self.variant, self.options.pieces):
            if name not in promoting:
                yield f"no move takes a {name} into the zone"

    @hookimpl
    def describe(self) -> str:
        options = self.options
        forced = f" On {place(self.variant, options.forced)} it must promote."
        return (
            f"A {series(options.pieces)} that reaches {place(self.variant, options.zone)} "
            f"{'may' if options.optional else 'must'} become a {series(options.to)}."
        ) + (forced if any(options.forced.values()) else "")
