"""A cap on how many of a piece promotion can make."""

from pydantic import Field

from variantry import Draft, Move, Options, PieceName, Rule, hookimpl

from ..support.phrases import series


class PieceLimitOptions(Options):
    most: dict[PieceName, int] = Field(min_length=1, description="The most of each for one side.")


class PieceLimit(Rule[PieceLimitOptions]):
    """No promotion may give a side more than a number of one piece on the board."""

    name = "piece_limit"

    @hookimpl
    def affects(self, move: Move) -> bool:
        promotes = move.becomes is not None and move.origin is not None
        return promotes and move.becomes is not None and move.becomes.name in self.options.most

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        piece = draft.move.becomes
        if piece is None or not self.affects(draft.move):
            return None
        most = self.options.most[piece.name]
        if len(draft.before.find(self.variant.pieces([piece.name], piece.side))) >= most:
            return f"you cannot promote to another {piece.name} while you have {most}"
        return None

    @hookimpl
    def describe(self) -> str:
        caps = series(f"{most} of the {name}" for name, most in self.options.most.items())
        return f"Promotion cannot give you more than {caps}."
