"""Ending each turn by moving a neutral piece."""

from collections.abc import Iterator, Sequence
from functools import cache

from pydantic import Field

from variantry import (
    AnyPieceName,
    Betza,
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Piece,
    Position,
    Rule,
    Seen,
    Setup,
    State,
    View,
    Zone,
    hookimpl,
    quote,
)

from ..support.lines import directions_in
from ..support.move_filters import of_piece, on_vacant, until_blocked
from ..support.other_rules import rule_named
from ..support.phrases import a_piece, cell_word, each_side, place
from ..support.reaches import how_far

_ANYWHERE = -1


class NeutralMoveOptions(Options):
    piece: AnyPieceName = Field(description="The piece to move. It must have `neutral = true`.")
    multiplies: bool = Field(
        False,
        description=(
            "If true, each turn adds a new neutral piece, and the earlier ones stay where they are."
        ),
    )
    zone: Zone = Field(
        "*", validate_default=True, description="The zone where the piece may be put."
    )
    reach: Betza | None = Field(
        None,
        description=(
            "Moves in Betza notation. The neutral piece must then go where those lead from the "
            'piece that has just moved. With "Q" it is shot like an arrow. By default it goes '
            "anywhere."
        ),
    )
    required: bool = Field(
        False,
        description="If true, a move is illegal if the neutral piece would have nowhere to go.",
    )


class NeutralMove(Rule[NeutralMoveOptions]):
    """Ends each turn with a move of a neutral piece, as in duck chess and Amazons.

    After a normal move, the same side must put the neutral piece on another empty cell. That is a
    separate move, written as in `@e5`. Until it is made, the FEN has the field `place`, or with
    `reach` a field such as `place=d4`. If the piece has nowhere to go, the turn ends without it.
    """

    name = "neutral_move"
    max_sides = 8
    any_board = True
    by_side = ("side", "reach")
    conflicts = ("neutral_move",)

    @hookimpl
    def prepare(self) -> None:
        if not self.variant.kinds[self.options.piece].neutral:
            raise self.problem("piece", f"the {self.options.piece} needs neutral = true")
        if not self.options.multiplies and rule_named(self.variant, "check"):
            # Moving it away could uncover a check that the first half of the turn has allowed.
            raise self.problem(None, 'the rule "neutral_move" cannot be combined with rules.check')
        for side in self.sides:
            directions_in(self, "reach", self.options_of(side).reach or [])
        self.piece = self.variant.piece(self.options.piece, None)
        self.due: State[int | None] = self.state(None)  # the cell that it starts from, or _ANYWHERE
        self._from = cache(self._make_moves)
        self._lines = cache(self._make_lines)

    def _make_moves(self, origin: int | None) -> list[Move]:
        names = enumerate(self.variant.board.names)
        return [Move(f"@{name}", self.piece, origin, cell, tag="place") for cell, name in names]

    def _make_lines(self, side: str, start: int) -> list[list[int]]:
        reach, piece = self.options_of(side).reach or [], self.variant.pieces(side=side)[0]
        return [line[: leg.limit or None] for leg, line in self.variant.lines(piece, start, reach)]

    def _moves(self, view: View) -> list[Move]:
        cells = [] if self.options.multiplies else view.find([self.piece])
        return self._from(cells[0] if cells else None)

    def _open_moves(self, view: View, side: str, start: int) -> list[Move]:
        moves, zone = self._moves(view), self.options.zone[side]
        if start == _ANYWHERE:
            found = on_vacant(view.placement, moves)
        else:
            found = until_blocked(view.placement, self._lines(side, start), moves)
        return found if len(zone) == len(moves) else [move for move in found if move.target in zone]

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        start = self.due.get(position)
        return None if start is None else self._open_moves(position, position.turn, start)

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        if self.due.get(draft.before) is not None and draft.move.piece is not self.piece:
            example = next(iter(self.add_moves(draft.before) or ()), "@e5")
            return f"you must now put the {self.piece} on an empty square, as in {example}"
        if self.options.required and self.due.get(draft.before) is None:
            start = draft.move.target if self.options_of(draft.mover).reach else _ANYWHERE
            if start is None or not self._open_moves(draft, draft.mover, start):
                return f"the {self.piece} would have nowhere to go"
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        if self.due.get(position) is not None:
            return of_piece(moves, self.piece)
        if self.options.required:
            return [move for move in moves if not self.forbid(position.trial(move))]
        return moves

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        start = draft.move.target if self.options_of(draft.mover).reach else _ANYWHERE
        is_second_half = self.due.get(draft) is not None
        if is_second_half or start is None or not self._open_moves(draft, draft.mover, start):
            self.due.set(draft, None)
        else:
            self.due.set(draft, start)
            draft.give_turn(draft.mover)

    @hookimpl
    def on_out(self, setup: Setup, side: str) -> None:
        if side == setup.turn:
            self.due.set(setup, None)

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for move, name in zip(self._moves(position), self.variant.board.names, strict=True):
            if self.due.get(position) is None:
                yield move, f"move one of your pieces before the {self.piece}"
            elif piece := position.at(name):
                yield move, f"there is already {a_piece(piece)} on {name}"
            elif move not in position.legal_moves():
                yield move, f"the {self.piece} cannot reach {name}"

    @hookimpl
    def reject(self, position: Position) -> str | None:
        many = not self.options.multiplies and len(position.find([self.piece])) > 1
        return f"there can be only one {self.piece}" if many else None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if setup.turn not in self.sides:
            return
        if not self.options_of(setup.turn).reach:
            self.due.set(setup, _ANYWHERE if fen.take("place") else None)
        elif field := fen.take("place=(.*)"):
            if (cell := self.variant.board.cell(field[1])) is None:
                raise InvalidPosition(f"{quote(field[1])} is not on the board")
            self.due.set(setup, cell)

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if (start := self.due.get(position)) is not None:
            names = self.variant.board.names
            fen.extras.append("place" if start == _ANYWHERE else f"place={names[start]}")

    @hookimpl
    def info(self, position: Position) -> dict[str, str] | None:
        is_due = self.due.get(position) is not None
        return {"due": f"put the {self.piece} on an empty square"} if is_due else None

    @hookimpl
    def seen_info(self, position: Position) -> dict[str, str] | None:
        return self.info(position)

    @hookimpl
    def imagine(self, setup: Setup, history: Sequence[Seen]) -> None:
        last = history[-1].last_move
        if "due" in history[-1].info():
            has_reach = self.options_of(setup.turn).reach
            self.due.set(setup, last.target if has_reach and last else _ANYWHERE)

    @hookimpl
    def creates(self, piece: Piece) -> bool:
        return piece is self.piece

    @hookimpl
    def describe(self) -> str:
        text = each_side({side: self._sentences(side) for side in self.sides})
        is_new = not (self.options.multiplies or self.variant.initial([self.piece]))
        return text + " It starts off the board, and is put on in the first turn." * is_new

    def _sentences(self, side: str) -> str:
        cell = cell_word(self.variant)
        options = self.options_of(side)
        which, where = ("a new", "an") if options.multiplies else ("the", "another")
        text = (
            f"After each of your moves, you must put {which} {self.piece} on {where} empty {cell}"
        )
        if len(options.zone[side]) < len(self.variant.board.cells):
            text += f". It must go on {place(self.variant, options.zone, [side])}"
        if options.reach:
            far = how_far(self.variant, options.reach, [side])
            text += f". Seen from the piece that has moved, that {cell} must be {far}"
        text += f". You may not make a move that leaves it no such {cell}" * options.required
        return (
            f"{text}. No piece can capture the {self.piece}, and it blocks the way like any piece."
        )
