"""Pieces that only their owner knows, as in Stratego."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import Field

from variantry import (
    Draft,
    Move,
    Options,
    Piece,
    PieceName,
    Position,
    Rule,
    Seen,
    Setup,
    Value,
    hookimpl,
    say,
)

from .. import roles
from ..support.other_rules import with_hooks


class ConcealedOptions(Options):
    piece: PieceName = Field(description="The kind that others see in place of a concealed piece.")


class Concealed(Rule[ConcealedOptions], roles.HidesKinds):
    """Hides the kind of each piece from all but its owner, until it has taken part in a capture.

    The others see that a piece stands there, and where it moves. In `info()`, `shown` has the cells
    of the pieces that all know, and `fallen` has the letters of those that have been captured.
    """

    name = "concealed"
    any_board = True
    once = True
    by_side = False
    # With the first five, a side's legal moves would depend on kinds that it does not know. The
    # others move more pieces than one, or change them.
    conflicts = (
        *(roles.Royalty, roles.Protection, roles.BansCaptures, roles.GivesMoves, roles.EnPassant),
        *(roles.HidesCells, roles.FaceDown, roles.Carries, roles.Castling, roles.Stacks),
        *(roles.Transfer, roles.ChangesSides, roles.Gating, roles.PieceDie, roles.DropLimit),
        *(roles.Shooting, roles.AddsVictims),
    )

    @hookimpl
    def prepare(self) -> None:
        variant = self.variant
        for rule in with_hooks(variant, "gate", "alter_moves", "can_capture", "can_pass"):
            raise self.problem(None, f"with rules.{rule.key}, a side's moves would show a secret")
        self.backs = {side: variant.piece(self.options.piece, side) for side in variant.sides}
        if variant.initial(self.backs.values()):
            raise self.problem("piece", "it only stands for others, so leave it out of the start")
        self.shown: Value[Any] = Value(False, per="cell", seen_by="all", drawn=False)
        self.fallen = Value("", seen_by="all", drawn=False)

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        move = draft.move
        is_known = move.captures or (move.origin is not None and self.shown.get(draft, move.origin))
        for cell in draft.changed:
            self.shown.set(draft, False, cell)
        if is_known and move.target is not None and draft.at(move.target):
            self.shown.set(draft, True, move.target)
        tokens = [*self.fallen.get(draft).split(","), *(r.piece.token for r in draft.removed)]
        self.fallen.set(draft, ",".join(sorted(filter(None, tokens))))

    @hookimpl
    def visible(self) -> range:
        return self.variant.board.cells

    @hookimpl
    def seen_pieces(self, position: Position, side: str | None) -> dict[int, Piece]:
        return {
            cell: back
            for owner, back in self.backs.items()
            for cell in (position.find(self.variant.pieces(side=owner)) if owner != side else ())
            if not self.shown.get(position, cell)
        }

    @hookimpl
    def sees_move(self, position: Position, side: str | None) -> bool | Move:
        move, board = position.last_move, self.variant.board
        if move is None or move.piece is None or move.piece.side in (side, None):
            return True
        if move.target is None or move.captures or self.shown.get(position, move.target):
            return True
        back, name = self.backs[str(move.piece.side)], board.names[move.target]
        if move.origin is None:
            return Move(f"{back.letter}@{name}", back, None, move.target, tag=move.tag)
        return Move(board.join(move.origin, move.target), back, move.origin, move.target)

    @hookimpl
    def imagine(self, setup: Setup, history: Sequence[Seen], random: Random) -> None:
        variant, start = self.variant, self.variant.start(0)
        left = Counter(start.pieces().values())
        for reserve in variant.having(roles.Reserve):
            left.update(piece for side in variant.sides for piece in reserve.pieces_of(start, side))
        left.subtract(setup.pieces().values())
        left.subtract(filter(None, map(variant.piece_for, self.fallen.get(setup).split(","))))
        for side, back in self.backs.items():
            pieces = [piece for piece in left.elements() if piece.side == side]
            random.shuffle(pieces)
            for cell, piece in zip(setup.find([back]), pieces, strict=False):
                setup.put(cell, piece)

    @hookimpl
    def creates(self, piece: Piece) -> bool:
        return piece in self.backs.values()

    @hookimpl
    def describe(self) -> str:
        return say(
            "Only its owner knows what a piece is, and the others see it as a {piece}. When one "
            "piece captures another, all learn both.",
            piece=self.options.piece,
        )
