"""Capturing a pawn on a square that it has just skipped."""

from collections.abc import Iterator
from functools import cache, cached_property

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Piece,
    PieceNames,
    Position,
    Rule,
    Setup,
    State,
    View,
    Zone,
    hookimpl,
)

from ..support.other_rules import with_hooks
from ..support.phrases import series
from ..support.reachable import in_play, possible_moves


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
                moves += self._captures_on(position, skipped, stepper)
        return moves

    def _captures_on(self, position: Position, skipped: int, stepper: int) -> list[Move]:
        scratch = position.edit()
        scratch.put(skipped, position.at(stepper))
        origins = scratch.attackers(skipped)
        return [move for origin in origins for move in self._captures(position, origin, skipped)]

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
        board, pairs = self.variant.board, []
        for skipped in sorted(board.read(board.split(fen.square.strip("-")))):
            if (found := self._skipped_by(setup, skipped)) is None:
                name, waiting = board.names[skipped], self.variant.opponent(setup.turn)
                raise InvalidPosition(f"no {waiting} piece has just double-stepped over {name}")
            if skipped in self.options.zone[_owner(setup, found)]:
                pairs.append((skipped, found))
        self.skips.set(setup, tuple(pairs))

    def _skipped_by(self, view: View, skipped: int) -> int | None:
        """The cell of a piece that can have just made a double step over this one."""
        waiting = self.variant.opponent(view.turn)
        # If a turn has several moves, the double step may be by the side that is still to move.
        for side in (waiting, view.turn) if self._moves_twice else (waiting,):
            origin = self._origin(view, skipped, side)
            if origin is not None and (self._moves_twice or not view.at(origin)):
                return self._find_stepper(view, skipped, side)
        return None

    @cached_property
    def _moves_twice(self) -> bool:
        return bool(with_hooks(self.variant, "on_turn"))

    @hookimpl
    def repair(self, setup: Setup) -> None:
        pairs = self.skips.get(setup)
        self.skips.set(setup, tuple(p for p in pairs if self._skipped_by(setup, p[0]) == p[1]))

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        side = self.variant.opponent(position.turn)
        reason = "a capture en passant is allowed only directly after the double step"
        for skipped in self.options.zone[side].difference(dict(self.skips.get(position))):
            if self._origin(position, skipped, side) is not None:
                stepper = self._find_stepper(position, skipped, side) or 0
                yield from (
                    (move, reason) for move in self._captures_on(position, skipped, stepper)
                )

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if pairs := self.skips.get(position):
            fen.square = "".join(self.variant.board.names[skipped] for skipped, _ in pairs)

    @hookimpl
    def creates(self, piece: Piece, cell: int) -> bool:
        """The capture can take a piece out of the zone that it otherwise stays within."""
        within = self.variant.kinds[piece.name].within
        if not within or piece.name not in self.options.pieces or cell in within[piece.side]:
            return False
        return any(
            self.variant.board.step(cell, x, y) in within[piece.side]
            for x in (-1, 1)
            for y in (-1, 1)
        )

    @hookimpl
    def warn(self) -> Iterator[str]:
        if not in_play(self.variant, self.options.pieces):
            return
        steps = [move for move in possible_moves(self.variant) if move.tag == "double_step"]
        if not steps:
            yield "no piece ever makes a double step, so it can never apply; see rules.double_step"
        elif not any(self._threats(m.piece.side, m.origin, m.target) for m in steps if m.piece):
            yield f"no {series(self.options.pieces)} can ever capture on a square that is skipped"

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
