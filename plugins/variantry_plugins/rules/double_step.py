"""The pawn's first move of two squares."""

from collections.abc import Iterator

from pydantic import Field

from variantry import Options, Piece, PieceNames, Ray, Rule, Step, Zone, hookimpl

from ..support.phrases import place, series
from ..support.reachable import in_play, possible_moves


class DoubleStepOptions(Options):
    pieces: PieceNames = Field(["pawn"], description="The pieces that may make a double step.")
    zone: Zone = Field(
        "own2",
        validate_default=True,
        description="The zone where the piece must stand before the move.",
    )
    length: int = Field(2, ge=2, le=25, description="How many squares the piece moves.")


class DoubleStep(Rule[DoubleStepOptions]):
    """Lets a piece move two squares straight forward, as a chess pawn does on its first move.

    Every square on the way, and the last one, must be empty.
    """

    name = "double_step"
    movement_on_demand = True

    @hookimpl
    def add_rays(self, piece: Piece, origin: int) -> list[Ray] | None:
        options = self.options
        if piece.name not in options.pieces or origin not in options.zone[piece.side]:
            return None
        path = self.variant.board.line(origin, 0, self.variant.forward(piece.side))[
            : options.length
        ]
        within = self.variant.kinds[piece.name].within
        if len(path) < options.length or (within and path[-1] not in within[piece.side]):
            return None
        step = Step(path[-1])
        for cell in reversed(path[:-1]):
            step = Step(cell, lands=False, if_empty=step)
        return [Ray(step, captures=False, tag="double_step")]

    @hookimpl
    def warn(self) -> Iterator[str]:
        moves = possible_moves(self.variant)
        stepping = {move.piece.name for move in moves if move.piece and move.tag == "double_step"}
        for name in in_play(self.variant, self.options.pieces):
            if name not in stepping:
                yield f"no {name} ever stands in the zone with room for the step"

    @hookimpl
    def describe(self) -> str:
        options = self.options
        return (
            f"From {place(self.variant, options.zone)}, a {series(options.pieces)} may move "
            f"{options.length} squares straight forward if they are empty (a double step)."
        )
