"""Taking an enemy piece of your choice after making a row, as in the morris games."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from variantry import (
    Betza,
    Draft,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    TurnPart,
    View,
    Zone,
    because,
    hookimpl,
    say,
)

from .. import roles
from ..support.lines import directions_in
from ..support.phrases import sentences, series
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


class RowCapture(Rule[RowCaptureOptions], roles.AddsParts):
    """Makes a side that completes a row capture an enemy piece of its choice, as in morris.

    The piece that has just moved or been placed must be in the row. The capture is a separate move
    of the same side, written as in `xd2`. Until it is made, the FEN has the field `take`. A move
    that makes several rows gives one capture.
    """

    name = "row_capture"
    max_sides = 8
    any_board = True
    by_side = ("side",)
    once = True
    # Check goes by which piece attacks which, and no piece makes this capture.
    conflicts = (roles.Royalty, roles.Protection, roles.FaceDown, roles.HidesCells)

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        directions_in(self, "along", options.along)
        if options.rows and (given := options.model_fields_set & {"length", "along"}):
            raise self.problem(min(given), "rows already says what a row is; leave this out")
        self.take = TurnPart(False, moves=self._due_moves, words=say("take an enemy piece"))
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

    def _due_moves(self, view: View) -> list[Move]:
        return self._captures(view, view.turn)

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        target = draft.move.target
        if target is None or target == draft.move.origin or self.take.get(draft):
            return
        is_in_a_row = any(
            map(self._own(draft, draft.mover).issuperset, self._rows[draft.mover][target])
        )
        if is_in_a_row and self._captures(draft, draft.mover):
            taking = draft.edit()
            taking.give_turn(draft.mover)
            self.take.set(taking, True)
            # A rule may forbid each capture.
            self.take.set(draft, any(m.captures for m in taking.freeze().permitted_moves()))

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        for move, name in zip(self.moves, self.variant.board.names, strict=True):
            piece = position.at(name)
            if position.due is not self.take:
                reason = because(
                    "no_row", "you may take a piece of your choice only after making a row"
                )
            elif piece is None or piece.side not in enemies_left(position, position.turn):
                reason = because("no_enemy", "there is no enemy piece on {cell}", cell=name)
            else:
                reason = because(
                    "stands_in_row",
                    "the {piece} on {cell} stands in a row, and another does not",
                    piece=piece.name,
                    cell=name,
                )
            yield move, reason

    @hookimpl
    def repair(self, setup: Setup) -> None:
        if self.take.get(setup) and not self._can_be_due(setup):
            self.take.set(setup, False)

    def _can_be_due(self, view: View) -> bool:
        own, rows = self._own(view, view.turn), self._rows[view.turn]
        has_a_row = any(own.issuperset(row) for cell in own for row in rows[cell])
        return view.turn in self.sides and has_a_row and bool(self._captures(view, view.turn))

    @hookimpl
    def reject(self, position: Position) -> str | None:
        if self.take.get(position) and not self._can_be_due(position):
            return f"to take a piece, {position.turn} needs a row and an enemy"
        return None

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
        row = say(
            "{count} of your pieces in an unbroken line {ways}",
            count=options.length,
            ways=which_ways(variant, options.along, self.sides),
        )
        if options.rows:
            zones = dict.fromkeys(zone[side] for zone in options.rows for side in self.sides)
            groups = (" ".join(variant.board.names[c] for c in sorted(zone)) for zone in zones)
            row = say("your pieces on all of {cells}", cells=series(filter(None, groups)))
        return sentences(
            say(
                "When the piece that you move or place completes a row, you must capture one enemy "
                "piece of your choice. A row is {row}. Two rows at once still give one capture.",
                row=row,
            ),
            options.spares_rows
            and say("You may choose a piece that stands in a row only if all enemy pieces do."),
        )
