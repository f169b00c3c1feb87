"""Capturing a pawn on a square that it has just skipped."""

import re
from functools import cache

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    PieceNames,
    Position,
    Rule,
    Setup,
    State,
    View,
    Zone,
    hookimpl,
)

from ..support.phrases import series


class EnPassantOptions(Options):
    pieces: PieceNames = Field(
        ["pawn"],
        description=(
            "The pieces that may capture en passant. A piece that can also reach the skipped "
            "square by an ordinary move, as a knight can, makes that move and captures nothing."
        ),
    )
    zone: Zone = Field(
        "*",
        validate_default=True,
        description=(
            "The capture is allowed only if the skipped square is in this zone. The zone is that "
            "of the side that made the double step."
        ),
    )
    promotes: bool = Field(
        True,
        description=(
            "If true, a capture en passant that ends in a promotion zone also promotes the piece."
        ),
    )


class EnPassant(Rule[EnPassantOptions]):
    """Lets a pawn capture a piece that has just made a double step, on the square it skipped.

    The capture must be made on the very next move. If a turn has several moves, captures en passant
    must come before the other moves of the turn.
    """

    name = "en_passant"
    conflicts = ("en_passant",)

    @hookimpl
    def prepare(self) -> None:
        # Pairs of a skipped cell and the cell of the "stepper", the piece that skipped it.
        self.skips: State[tuple[tuple[int, int], ...]] = self.state(
            (), tidy=self._usable, wakes=lambda move: move.tag == "double_step"
        )
        self._threats = cache(self._find_threats)
        self.captures: dict[tuple[int, int, int], tuple[Move, ...]] = {}

    def _usable(self, position: Position) -> tuple[tuple[int, int], ...]:
        targets = {move.target for move in position.legal_moves() if self.affects(move)}
        return tuple(
            (skipped, stepper)
            for skipped, stepper in self.skips.get(position)
            if skipped in targets or _owner(position, stepper) == position.turn
        )

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        pairs = self.skips.get(position)
        if not pairs:
            return None
        moves: list[Move] = []
        for skipped, stepper in pairs:
            if _owner(position, stepper) != position.turn:
                scratch = position.edit()
                scratch.put(skipped, position.at(stepper))
                for origin in scratch.attackers(skipped):
                    moves += self._captures(position, origin, skipped)
        return moves

    def _captures(self, position: Position, origin: int, skipped: int) -> tuple[Move, ...]:
        piece = position.at(origin)
        if piece is None or piece.name not in self.options.pieces:
            return ()
        if any(move.target == skipped for move in position.moves_from(origin)):
            return ()  # the same coordinates are already a plain move
        key = piece.code, origin, skipped
        if key not in self.captures:
            text = self.variant.board.names[origin] + self.variant.board.names[skipped]
            move = Move(text, piece, origin, skipped, captures=True, tag="en_passant")
            self.captures[key] = self.variant.expand(move) if self.options.promotes else (move,)
        return self.captures[key]

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "en_passant"

    @hookimpl
    def on_move(self, draft: Draft) -> None:
        for skipped, stepper in self.skips.get(draft) if self.affects(draft.move) else ():
            if skipped == draft.move.target:
                draft.remove(stepper, "capture")

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        move, pairs = draft.move, self.skips.get(draft)
        if pairs:
            turn_continues = self.affects(move) and draft.turn == draft.mover
            pairs = tuple(
                (skipped, stepper)
                for skipped, stepper in pairs
                if stepper not in draft.changed
                and self._find_stepper(draft, skipped, _owner(draft, stepper)) == stepper
                and (turn_continues or _owner(draft, stepper) == draft.mover)
            )
            self.skips.set(draft, pairs)
        if move.tag == "double_step" and move.becomes is None and move.target is not None:
            placement = draft.placement
            for skipped, cell, code in self._threats(draft.mover, move.origin, move.target):
                if placement[cell] == code:
                    pairs = tuple(sorted({*pairs, (skipped, move.target)}))
                    self.skips.set(draft, pairs)

    def _find_threats(self, side: str, origin: int, target: int) -> list[tuple[int, int, int]]:
        """The captures that a double step could allow, as (skipped cell, origin, piece code)."""
        variant = self.variant
        ahead = variant.board.line(origin, 0, variant.forward(side))
        skipped = self.options.zone[side].intersection(ahead[: ahead.index(target)])
        return [
            (move.target, cell, piece.code)
            for piece in variant.pieces(self.options.pieces, variant.opponent(side))
            for cell in variant.board.cells
            for move in variant.reach(piece, cell)
            if move.captures and move.target is not None and move.target in skipped
        ]

    def _find_stepper(self, view: View, skipped: int, side: str | None) -> int | None:
        """The first occupied cell from `skipped` onward, in the forward direction of `side`."""
        ahead = self.variant.board.line(skipped, 0, self.variant.forward(side))
        return next((cell for cell in (skipped, *ahead) if view.at(cell)), None)

    def _origin(self, view: View, skipped: int, side: str) -> int | None:
        """Where a piece of `side` came from, if it can have just double-stepped over the cell."""
        stepper = self._find_stepper(view, skipped, side)
        piece = None if stepper in (None, skipped) else view.at(stepper or 0)
        if piece is None or piece.side != side:
            return None
        for origin in self.variant.board.line(skipped, 0, -self.variant.forward(side)):
            moves = self.variant.reach(piece, origin)
            if any(move.tag == "double_step" and move.target == stepper for move in moves):
                return origin
        return None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        board, waiting = self.variant.board, self.variant.opponent(setup.turn)
        # If a turn has several moves, the double step may be by the side that is still to move.
        moves_twice = bool(self.variant.rule("extra_moves") or self.variant.rule("neutral_move"))
        pairs = []
        for skipped in sorted(board.read(re.findall(r"[^-][0-9]*", fen.square))):
            for side in (waiting, setup.turn) if moves_twice else (waiting,):
                origin = self._origin(setup, skipped, side)
                if origin is not None and (moves_twice or not setup.at(origin)):
                    break
            else:
                name = board.names[skipped]
                raise InvalidPosition(f"no {waiting} piece has just double-stepped over {name}")
            stepper = self._find_stepper(setup, skipped, side)
            if skipped in self.options.zone[side] and stepper is not None:
                pairs.append((skipped, stepper))
        self.skips.set(setup, tuple(pairs))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if pairs := self.skips.get(position):
            fen.square = "".join(self.variant.board.names[skipped] for skipped, _ in pairs)

    @hookimpl
    def describe(self) -> str:
        return (
            f"A {series(self.options.pieces)} may capture a piece that has just made a double "
            "step, by moving to the square that it skipped (en passant). This is allowed only on "
            "the very next move."
        )


def _owner(view: View, cell: int) -> str | None:
    piece = view.at(cell)
    return piece and piece.side
