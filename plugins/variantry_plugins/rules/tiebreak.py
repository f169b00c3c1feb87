"""Deciding a drawn game by counting pieces."""

from pydantic import Field

from variantry import Options, Outcome, PerSide, PieceName, Position, Rule, hookimpl

from ..support.phrases import series


class TiebreakOptions(Options):
    values: dict[PieceName, float] | None = Field(
        None, description="The points for each piece on the board; by default 1 for any."
    )
    bonus: PerSide[float] = Field(0, validate_default=True, description="More points for a side.")
    only: list[str] | None = Field(
        None, description="The reasons of the draws to decide, if not all."
    )


class Tiebreak(Rule[TiebreakOptions]):
    """In place of a draw, the side with more points wins.

    The reason is `score`, and `details["after"]` is the reason of the draw.
    """

    name = "tiebreak"
    conflicts = ("counting",)

    @hookimpl
    def revise(self, position: Position, outcome: Outcome) -> Outcome | None:
        options = self.options
        if outcome.winner or (options.only is not None and outcome.reason not in options.only):
            return None
        scores = {side: options.bonus[side] for side in self.variant.sides}
        for piece in position.pieces().values():
            if piece.side is not None:
                values = options.values
                scores[piece.side] += 1 if values is None else values.get(piece.name, 0)
        best = max(scores, key=scores.__getitem__) if len(set(scores.values())) > 1 else None
        return Outcome(best, "score", scores=scores, details={"after": outcome.reason})

    @hookimpl
    def describe(self) -> str:
        options = self.options
        draw = "a draw" if options.only is None else f"a draw by {series(options.only)}"
        points = [f"{name} {value:g}" for name, value in (options.values or {}).items()]
        points += ["each piece 1"] if options.values is None else []
        points += (f"{side} gets {bonus:g} more" for side, bonus in options.bonus.items() if bonus)
        return f"In place of {draw}, the side with more points wins: {', '.join(points)}."
