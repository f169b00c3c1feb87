"""The pawn's first move of two squares."""

from pydantic import Field

from variantry import Options, Piece, PieceNames, Ray, Rule, Step, Zone, hookimpl

from ..support.phrases import place, series


class DoubleStepOptions(Options):
    pieces: PieceNames = Field(["pawn"], description="The pieces that may do it.")
    zone: Zone = Field("own2", validate_default=True, description="Where they must stand.")
    length: int = Field(2, ge=2, le=25, description="How many squares they go.")


class DoubleStep(Rule[DoubleStepOptions]):
    """A piece may go two squares forward, over and onto empty squares."""

    name = "double_step"

    @hookimpl
    def add_rays(self, piece: Piece, origin: int) -> list[Ray] | None:
        options = self.options
        if piece.name not in options.pieces or origin not in options.zone[piece.side]:
            return None
        way = self.variant.board.line(origin, 0, self.variant.forward(piece.side))[: options.length]
        within = self.variant.kinds[piece.name].within
        if len(way) < options.length or (within and way[-1] not in within[piece.side]):
            return None
        step = Step(way[-1])
        for cell in reversed(way[:-1]):
            step = Step(cell, lands=False, if_empty=step)
        return [Ray(step, captures=False, tag="double_step")]

    @hookimpl
    def describe(self) -> str:
        options = self.options
        return (
            f"From {place(self.variant, options.zone)}, a {series(options.pieces)} "
            f"may go {options.length} empty squares forward."
        )
