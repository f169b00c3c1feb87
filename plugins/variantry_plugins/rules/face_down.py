"""Pieces that lie face down until they move, as in jieqi."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Piece,
    PieceName,
    Position,
    Rule,
    Seen,
    Setup,
    State,
    View,
    hookimpl,
    quote,
    say,
)

from .. import roles
from ..support.phrases import amount, each_side, sentences, series


class FaceDownOptions(Options):
    piece: PieceName = Field(
        description=(
            "The kind that stands for a face-down piece. Its `moves` are how such a piece moves. "
            "Give them `from` zones if that depends on where it lies."
        )
    )
    pool: dict[PieceName, Annotated[int, Field(ge=1, le=99)]] = Field(
        min_length=1, description="What each side's face-down pieces are: a number for each kind."
    )
    captured: Literal["captor", "everybody", "nobody"] = Field(
        "captor", description="Who learns what a piece was, if it is captured face down."
    )


class FaceDown(Rule[FaceDownOptions], roles.FaceDown):
    """Starts some pieces face down, so that nobody knows them. Each is turned up when it has moved.

    A piece's kind is drawn by chance at that moment, from the kinds that its side still has face
    down. That is a move such as `turned:horse`, or `taken:horse` for a piece that is captured.

    The FEN lists those kinds as in `down=RNrn`, and the ones that were captured in secret as in
    `taken=Rn`. While chance has yet to choose a kind, it has a field such as `turn=e4` or
    `draw=x`.
    """

    name = "face_down"
    any_board = True
    by_side = ("pool",)
    once = True
    # The first three would make a face-down piece that belongs to no pool. In a fog, the
    # kinds that are left would show what has been turned up out of sight.
    conflicts = (roles.Reserve, roles.ChangesSides, roles.Transfer, roles.HidesCells)
    before = (roles.PieceDie,)

    @hookimpl
    def prepare(self) -> None:
        self.face_down_piece = self.options.piece
        variant, name = self.variant, self.options.piece
        self.backs = {side: variant.piece(name, side) for side in variant.sides}
        self.pieces = {piece.code: piece for piece in variant.pieces()}
        self.whole: Counter[Piece] = Counter()
        for side, back in self.backs.items():
            pool = {variant.piece(kind, side): n for kind, n in self.options_of(side).pool.items()}
            if (count := len(variant.initial([back]))) > sum(pool.values()):
                raise self.problem(
                    "pool", f"{side} starts with {count} face-down pieces, and this has fewer"
                )
            for piece in pool.keys() & {back, *variant.royals(side)}:
                raise self.problem("pool", f"a face-down piece cannot be the {piece.name}")
            self.whole.update(pool)
        self.down = self.state(b"")  # the codes of the kinds that have not been drawn, sorted
        self.taken = self.state(b"", counted=False)
        self.to_draw = self.state(
            b""
        )  # the codes of the face-down pieces that have just been captured
        self.to_turn: State[int | None] = self.state(None)
        self.moves = {
            (word, piece): Move(word + re.sub(r"\W", "_", piece.name), tag="chance")
            for word in ("turned:", "taken:")
            for piece in self.whole
        }

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        move, backs = draft.move, self.backs.values()
        if gone := [removal.piece.code for removal in draft.removed if removal.piece in backs]:
            self.to_draw.set(draft, bytes(sorted(gone)))
        if move.piece in backs and move.target is not None and draft.at(move.target) == move.piece:
            self.to_turn.set(draft, move.target)

    def _due(self, view: View) -> dict[Move, Piece]:
        """Each move by chance that is possible now, with the piece that it draws."""
        to_draw, cell = self.to_draw.get(view), self.to_turn.get(view)
        back = self.pieces[to_draw[0]] if to_draw else None if cell is None else view.at(cell)
        pieces = map(self.pieces.__getitem__, self.down.get(view) if back else ())
        word = "taken:" if to_draw else "turned:"
        return {
            self.moves[word, piece]: piece for piece in pieces if back and piece.side == back.side
        }

    @hookimpl
    def chances(self, position: Position) -> dict[Move, int]:
        down = self.down.get(position)
        return {move: down.count(piece.code) for move, piece in self._due(position).items()}

    @hookimpl
    def on_chance(self, draft: Draft) -> None:
        if (piece := self._due(draft).get(draft.move)) is None:
            return
        self.down.set(draft, self.down.get(draft).replace(bytes([piece.code]), b"", 1))
        if to_draw := self.to_draw.get(draft):
            self.to_draw.set(draft, to_draw[1:])
            self.taken.set(draft, bytes(sorted([*self.taken.get(draft), piece.code])))
        else:
            draft.put(self.to_turn.get(draft) or 0, piece)
            self.to_turn.set(draft, None)

    def _knows(self, side: str | None, piece: Piece) -> bool:
        """Whether the side learns of this piece when it is captured face down."""
        who = self.options.captured
        return who == "everybody" or (who == "captor" and side not in (None, piece.side))

    @hookimpl
    def visible(self) -> range:
        return self.variant.board.cells

    @hookimpl
    def sees_move(self, position: Position, side: str | None) -> bool:
        before, move = position.previous, position.last_move
        piece = before and move and self.to_draw.get(before) and self._due(before).get(move)
        return not piece or self._knows(side, piece)

    def _counts(self, codes: Iterable[int]) -> dict[str, dict[str, int]]:
        pieces = [self.pieces[code] for code in sorted(codes)]
        return {
            side: dict(Counter(p.name for p in pieces if p.side == side)) for side in self.sides
        }

    @hookimpl
    def info(self, position: Position) -> dict[str, Any]:
        return {
            "unseen": self._counts(self.down.get(position)),
            "taken": self._counts(self.taken.get(position)),
        }

    @hookimpl
    def seen_info(self, position: Position, side: str | None) -> dict[str, Any]:
        known = [code for code in self.taken.get(position) if self._knows(side, self.pieces[code])]
        secret = [code for code in self.taken.get(position) if code not in known]
        return {
            "unseen": self._counts([*self.down.get(position), *secret]),
            "taken": self._counts(known),
        }

    @hookimpl
    def imagine(self, setup: Setup, history: Sequence[Seen]) -> None:
        unseen = history[-1].info()["unseen"].items()
        pieces = (
            self.variant.piece(n, side) for side, each in unseen for n in Counter(each).elements()
        )
        self.down.set(setup, bytes(sorted(piece.code for piece in pieces)))

    def _read(self, fen: Fen, word: str, allowed: Iterable[Piece]) -> list[Piece] | None:
        if (field := fen.take(f"{word}=(.*)")) is None:
            return None
        by_token = {piece.token: piece for piece in allowed}
        tokens = re.findall(r"\+?.", field[1].strip("-"))
        for token in set(tokens) - by_token.keys():
            raise InvalidPosition(f"{quote(token)} cannot be in the field {word}")
        return [by_token[token] for token in tokens]

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        taken = self._read(fen, "taken", self.whole) or []
        down = self._read(fen, "down", self.whole)
        if down is None:
            down = list((self.whole - Counter([*setup.pieces().values(), *taken])).elements())
        if Counter(down + taken) - self.whole:
            raise InvalidPosition("the fields down and taken hold more pieces than the game has")
        to_draw = self._read(fen, "draw", self.backs.values()) or []
        for state, pieces in ((self.down, down), (self.taken, taken), (self.to_draw, to_draw)):
            state.set(setup, bytes(sorted(piece.code for piece in pieces)))
        if field := fen.take("turn=(.*)"):
            cell = self.variant.board.cell(field[1])
            if cell is None or setup.at(cell) not in self.backs.values():
                raise InvalidPosition(f"there is no face-down piece on {quote(field[1])}")
            self.to_turn.set(setup, cell)

    @hookimpl
    def reject(self, position: Position) -> str | None:
        for side, back in self.backs.items():
            count = (position.placement + self.to_draw.get(position)).count(back.code)
            if count > sum(self.pieces[code].side == side for code in self.down.get(position)):
                return f"{side} has {count} face-down pieces, and fewer kinds are left for them"
        return None

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        for word, state in (("down", self.down), ("taken", self.taken), ("draw", self.to_draw)):
            if state.get(position) or word == "down":
                tokens = "".join(self.pieces[code].token for code in state.get(position))
                fen.extras.append(f"{word}={tokens or '-'}")
        if (cell := self.to_turn.get(position)) is not None:
            fen.extras.append(f"turn={self.variant.board.names[cell]}")

    @hookimpl
    def creates(self, piece: Piece) -> bool:
        return piece in self.whole

    @hookimpl
    def describe(self) -> str:
        pools = {
            side: series((amount(n, kind) for kind, n in self.options_of(side).pool.items()), "and")
            for side in self.sides
        }
        captured = {
            "captor": say("If it is captured face down, only its captor learns what it was."),
            "everybody": say("If it is captured face down, everybody learns what it was."),
            "nobody": say("If it is captured face down, nobody learns what it was."),
        }
        return sentences(
            say("A {piece} lies face down, and nobody knows what it is.", piece=self.options.piece),
            each_side(
                {
                    side: say(
                        "A side's face-down pieces are {pieces}, in a random order.", pieces=pool
                    )
                    for side, pool in pools.items()
                }
            ),
            say(
                "After its first move it is turned face up, and from then on it moves as what it "
                "is."
            ),
            captured[self.options.captured],
        )
