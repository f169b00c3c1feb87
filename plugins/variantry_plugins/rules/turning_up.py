"""Pieces that belong to nobody until a side turns them up, as in banqi."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import Field

from variantry import (
    AnyPieceName,
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Piece,
    PieceName,
    Position,
    Rule,
    Setup,
    Value,
    View,
    hookimpl,
    say,
)

from .. import roles
from ..support.phrases import amount, series

_TURNED = say("turned")  # a page shows this word of the move


class TurningUpOptions(Options):
    piece: AnyPieceName = Field(description="The neutral kind that stands for a face-down piece.")
    pool: dict[PieceName, Annotated[int, Field(ge=1, le=99)]] = Field(
        min_length=1, description="How many of each kind each side has among them."
    )


class TurningUp(Rule[TurningUpOptions], roles.FaceDown):
    """Lets a side turn up a face-down piece as its move. Nobody knows whose piece that is.

    The move is the cell's name, and has the tag "turn_up". Chance then chooses among the pieces
    that are still face down, by a move such as `turned:red_horse`. The very first one belongs to
    the side that turns it, which is how a player gets a colour. The FEN lists the pieces that are
    left as in `down=RNrn`, and has a field such as `turning=e4` until chance has chosen.
    """

    name = "turning_up"
    any_board = True
    once = True
    by_side = False
    # A piece that is turned up could give check out of turn, or show what a fog hides.
    conflicts = (roles.FaceDown, roles.HidesCells, roles.Royalty, roles.AddsParts, roles.PieceDie)

    @hookimpl
    def prepare(self) -> None:
        variant, name, pool = self.variant, self.options.piece, self.options.pool
        if not variant.kinds[name].neutral:
            raise self.problem("piece", "it belongs to no side, so give it neutral = true")
        self.face_down_piece, self.back = name, variant.piece(name, None)
        self.whole = Counter({variant.piece(k, s): n for s in self.sides for k, n in pool.items()})
        self.down = self.state(b"")  # the codes of the pieces, sorted
        self.turning: Value[Any] = Value(None, drawn=False)
        names = variant.board.names
        self.moves = [Move(names[at], aim=at, tag="turn_up") for at in variant.board.cells]
        self.draws = {
            Move(re.sub(r"[ -]", "_", f"{_TURNED}:{piece.side} {piece.name}"), tag="chance"): piece
            for piece in self.whole
        }

    def _left(self, view: View) -> Counter[Piece]:
        return +Counter({piece: self.down.get(view).count(piece.code) for piece in self.whole})

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        return [self.moves[cell] for cell in position.find([self.back])]

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        if draft.move.tag == "turn_up":
            self.turning.set(draft, draft.move.aim)

    @hookimpl
    def chances(self, position: Position) -> dict[Move, int] | None:
        if self.turning.get(position) is None:
            return None
        left = self._left(position)
        not_for = position.turn if left == self.whole else None
        return {move: left[p] for move, p in self.draws.items() if left[p] and p.side != not_for}

    @hookimpl
    def on_chance(self, draft: Draft) -> None:
        if piece := self.draws.get(draft.move):
            draft.put(self.turning.get(draft), piece)
            self.turning.set(draft, None)
            self.down.set(draft, self.down.get(draft).replace(bytes([piece.code]), b"", 1))

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        field, left = fen.take("down=(.*)"), self.whole - Counter(setup.pieces().values())
        tokens = re.findall(r"\+?.", field[1].strip("-")) if field else ()
        given: Counter[Any] = Counter(map(self.variant.piece_for, tokens)) if field else left
        count, cell = len(setup.find([self.back])), self.turning.get(setup)
        if given - self.whole or given.total() < count:
            cause = f"the field down must list what the {count} face-down pieces are, as in down=Rn"
            raise InvalidPosition(cause)
        if cell is not None and setup.at(cell) != self.back:
            raise InvalidPosition(f"there is no face-down piece on {self.moves[cell]}")
        self.down.set(setup, bytes(sorted(piece.code for piece in given.elements())))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        tokens = "".join(piece.token for piece in self._left(position).elements())
        fen.extras.append(f"down={tokens or '-'}")

    @hookimpl
    def info(self, position: Position) -> dict[str, Any]:
        left = self._left(position).items()
        return {"unseen": {s: {p.name: n for p, n in left if p.side == s} for s in self.sides}}

    @hookimpl
    def creates(self, piece: Piece) -> bool:
        return piece in self.whole

    @hookimpl
    def describe(self) -> str:
        pool = series((amount(n, kind) for kind, n in self.options.pool.items()), "and")
        return say(
            "A {piece} lies face down, and nobody knows what or whose it is. Each side has "
            "{pieces} among them. As your move, you may turn one up. The very first one gives its "
            "colour to the player who turns it.",
            piece=self.options.piece,
            pieces=pool,
        )
