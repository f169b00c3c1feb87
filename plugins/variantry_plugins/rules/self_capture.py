"""Capturing one's own pieces."""

from pydantic import Field

from variantry import Options, Piece, PieceNames, Rule, hookimpl

from ..support.phrases import series


class SelfCaptureOptions(Options):
    pieces: PieceNames | None = Field(None, description="The pieces that may; by default all.")
    victims: PieceNames | None = Field(None, description="What they may take; by default any.")


class SelfCapture(Rule[SelfCaptureOptions]):
    """A piece may capture one of its own side, though never a royal one."""

    name = "self_capture"

    @hookimpl
    def can_capture(self, piece: Piece, victim: Piece) -> bool | None:
        pieces, victims = self.options.pieces, self.options.victims
        if victim.side != piece.side or victim in self.variant.royals(victim.side):
            return None
        if (pieces is None or piece.name in pieces) and (victims is None or victim.name in victims):
            return True
        return None

    @hookimpl
    def describe(self) -> str:
        who, whom = (series(n or ["piece"]) for n in (self.options.pieces, self.options.victims))
        return f"A {who} may capture a {whom} of its own side, though never a royal one."
