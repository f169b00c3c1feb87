"""Ending each turn by moving a neutral piece."""

from collections.abc import Iterator
from functools import cache

from pydantic import Field

from variantry import (
    AnyPieceName,
    Draft,
    Fen,
    Move,
    Options,
    Piece,
    Position,
    Rule,
    Setup,
    hookimpl,
)

from ..support.move_filters import on_vacant


class NeutralMoveOptions(Options):
    piece: AnyPieceName = Field(description="The piece to move. It must have `neutral = true`.")
    multiplies: bool = Field(
        False,
        description=(
            "If true, each turn adds a new neutral piece, and the earlier ones stay where they are."
        ),
    )


class NeutralMove(Rule[NeutralMoveOptions]):
    """Ends each turn with a move of a neutral piece, as in duck chess.

    After a normal move, the same side must put the neutral piece on another empty cell. That is a
    separate move, written as in `@e5`. Until it is made, the FEN has the field `place`.
    """

    name = "neutral_move"
    conflicts = ("neutral_move", "check")

    @hookimpl
    def prepare(self) -> None:
        if not self.variant.kinds[self.options.piece].neutral:
            raise self.problem("piece", f"the {self.options.piece} needs neutral = true")
        self.piece = self.variant.piece(self.options.piece, None)
        self.due = self.state(False)
        self._from = cache(self._make_moves)

    def _make_moves(self, origin: int | None) -> list[Move]:
        names = enumerate(self.variant.board.names)
        return [Move(f"@{name}", self.piece, origin, cell, tag="place") for cell, name in names]

    def _moves(self, position: Position) -> list[Move]:
        cells = [] if self.options.multiplies else position.find([self.piece])
        return self._from(cells[0] if cells else None)

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        due = self.due.get(position)
        return on_vacant(position.placement, self._moves(position)) if due else None

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        if self.due.get(draft.before) and draft.move.piece is not self.piece:
            return f"you must now put the {self.piece} on an empty square, as in @e5"
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        return [m for m in moves if m.piece is self.piece] if self.due.get(position) else moves

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        due = not self.due.get(draft) and 0 in draft.placement
        self.due.set(draft, due)
        if due:
            draft.give_turn(draft.mover)

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for cell, move in enumerate(self._moves(position)):
            if not self.due.get(position):
                yield move, f"move one of your pieces before the {self.piece}"
            elif piece := position.at(cell):
                yield move, f"there is already a {piece} on {self.variant.board.names[cell]}"

    @hookimpl
    def reject(self, position: Position) -> str | None:
        many = not self.options.multiplies and len(position.find([self.piece])) > 1
        return f"there can be only one {self.piece}" if many else None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        self.due.set(setup, bool(fen.take("place")))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        fen.extras += ["place"] * self.due.get(position)

    @hookimpl
    def creates(self, piece: Piece) -> bool:
        return piece is self.piece

    @hookimpl
    def describe(self) -> str:
        which = "a new" if self.options.multiplies else "the"
        return (
            f"After each of your moves, you must put {which} {self.piece} on another empty square."
        )
