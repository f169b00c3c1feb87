"""Taking an enemy piece of your choice after making a row, as in the morris games."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from variantry import (
    Betza,
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    View,
    Zone,
    hookimpl,
)

from ..support.lines import directions_in
from ..support.phrases import series
from ..support.reaches import which_ways
from ..support.sides import enemies_left


class RowCaptureOptions(Options):
    length: int = Field(
        3, ge=2, le=26, description="How many pieces in an unbroken line make a row."
    )
    along: Betza = Field(
        "W",
        validate_default=True,
        description='The directions, in Betza notation. With "K" the diagonals count too.',
    )
    rows: list[Zone] = Field(
        [],
        max_length=200,
        description=(
            "Zones that are the only rows, in place of `length` and `along`. A side has one when "
            "its pieces fill it."
        ),
    )
    spares_rows: bool = Field(
        True,
        description="If true, a piece that stands in a row may be taken only if all of them do.",
    )


class RowCapture(Rule[RowCaptureOptions]):
    """Makes a side that completes a row capture an enemy piece of its choice, as in morris.

    The piece that has just moved or been placed must be in the row. The capture is a separate move
    of the same side, written as in `xd2`. Until it is made, the FEN has the field `take`. A move
    that makes several rows gives one capture.
    """

    name = "row_capture"
    max_sides = 8
    any_board = True
    by_side = ("side",)
    conflicts = (
        *("row_capture", "capture_again", "dice", "extra_moves", "neutral_move", "opening_removal"),
        # These go by which piece attacks which, and no piece makes this capture.
        *("check", "immunity", "pseudo_royal"),
        *("castling_goal", "face_down", "fog"),
    )
    before = ("forced_capture", "forced_drop", "passing")

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        directions_in(self, "along", options.along)
        if options.rows and (given := options.model_fields_set & {"length", "along"}):
            raise self.problem(min(given), "rows already says what a row is; leave this out")
        for rule in self.variant.rules:
            waits = rule.name == "goal" and rule.options.when == "held"
            if waits or (rule.name in ("goal", "extinction") and rule.options.reply):
                reason = f"rules.{rule.key} would take the capture for the side's next turn"
                raise self.problem(None, reason)
        self.is_due = self.state(False)
        self.moves = [
            Move(f"x{name}", victims=(cell,), aim=cell, tag="remove")
            for cell, name in enumerate(self.variant.board.names)
        ]

    @cached_property
    def _rows(self) -> dict[str, list[list[frozenset[int]]]]:
        """For each side and each cell, the rows through that cell."""
        variant, options, found = self.variant, self.options, {}
        for side in variant.sides:
            rows = {zone[side] for zone in options.rows}
            for cell in () if options.rows else variant.board.cells:
                lines = variant.lines(variant.pieces(side=side)[0], cell, options.along)
                cells = (frozenset([cell, *line[: options.length - 1]]) for _, line in lines)
                rows.update(row for row in cells if len(row) == options.length)
            through: list[list[frozenset[int]]] = [[] for _ in variant.board.cells]
            for row in rows:
                for cell in row:
                    through[cell].append(row)
            found[side] = through
        return found

    def _own(self, view: View, side: str) -> set[int]:
        return set(view.find(self.variant.pieces(side=side)))

    def _captures(self, view: View, side: str) -> list[Move]:
        every, loose = list[int](), list[int]()
        for enemy in enemies_left(view, side):
            own, rows = self._own(view, enemy), self._rows[enemy]
            every += own
            loose += (cell for cell in own if not any(map(own.issuperset, rows[cell])))
        cells = loose if loose and self.options.spares_rows else every
        return [self.moves[cell] for cell in sorted(cells)]

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        target, following = draft.move.target, draft.turn
        if self.is_due.get(draft):
            self.is_due.set(draft, False)
        elif target is not None and target != draft.move.origin:
            own = self._own(draft, draft.mover)
            if any(map(own.issuperset, self._rows[draft.mover][target])):
                self.is_due.set(draft, True)
                draft.give_turn(draft.mover)
                if not draft.freeze().permitted_moves():  # no piece, or a rule forbids each capture
                    self.is_due.set(draft, False)
                    draft.give_turn(following)

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        return self._captures(position, position.turn) if self.is_due.get(position) else None

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return [m for m in moves if m.tag == "remove"] if self.is_due.get(position) else moves

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        example = position.legal_moves()[0]
        return f"you have made a row, and must take an enemy piece, as in {example}"

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for move, name in zip(self.moves, self.variant.board.names, strict=True):
            piece = position.at(name)
            if not self.is_due.get(position):
                yield move, "you may take a piece of your choice only after making a row"
            elif piece is None or piece.side not in enemies_left(position, position.turn):
                yield move, f"there is no enemy piece on {name}"
            else:
                yield move, f"the {piece.name} on {name} stands in a row, and another does not"

    @hookimpl
    def on_out(self, setup: Setup, side: str) -> None:
        if side == setup.turn:
            self.is_due.set(setup, False)

    @hookimpl
    def repair(self, setup: Setup) -> None:
        if self.is_due.get(setup) and not self._can_be_due(setup):
            self.is_due.set(setup, False)

    def _can_be_due(self, view: View) -> bool:
        own, rows = self._own(view, view.turn), self._rows[view.turn]
        has_a_row = any(own.issuperset(row) for cell in own for row in rows[cell])
        return view.turn in self.sides and has_a_row and bool(self._captures(view, view.turn))

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if fen.take("take"):
            if not self._can_be_due(setup):
                raise InvalidPosition(f"to take a piece, {setup.turn} needs a row and an enemy")
            self.is_due.set(setup, True)

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if self.is_due.get(position):
            fen.extras.append("take")

    @hookimpl
    def info(self, position: Position) -> dict[str, str] | None:
        return {"due": "take an enemy piece"} if self.is_due.get(position) else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def warn(self) -> Iterator[str]:
        if not any(any(self._rows[side]) for side in self.sides):
            yield "the board has no such row"

    @hookimpl
    def describe(self) -> str:
        variant, options = self.variant, self.options
        row = f"{options.length} of your pieces in an unbroken line "
        row += which_ways(variant, options.along, self.sides)
        if options.rows:
            zones = dict.fromkeys(zone[side] for zone in options.rows for side in self.sides)
            groups = (" ".join(variant.board.names[c] for c in sorted(zone)) for zone in zones)
            row = f"your pieces on all of {series(filter(None, groups))}"
        text = (
            "When the piece that you move or place completes a row, you must capture one enemy "
            f"piece of your choice. A row is {row}. Two rows at once still give one capture."
        )
        spared = " You may choose a piece that stands in a row only if all enemy pieces do."
        return text + spared * options.spares_rows
