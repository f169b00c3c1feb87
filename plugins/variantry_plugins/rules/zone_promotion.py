"""Promotion as in shogi: each piece has one promoted form."""

from pydantic import Field

from variantry import Move, Options, PieceName, Position, Rule, Zone, hookimpl

from ..support.phrases import place, series


class ZonePromotionOptions(Options):
    to: dict[PieceName, PieceName] = Field(min_length=1, description="What each piece becomes.")
    zone: Zone = Field(description="Where the move must begin or end.")
    optional: bool = Field(True, description="Whether a piece may stay as it is.")
    forced: dict[PieceName, Zone] = Field({}, description="Where a piece must promote even so.")
    on_capture: bool = Field(False, description="Whether only a capture promotes.")
    reversible: bool = Field(
        False, description="Whether promoted pieces turn back in the same way."
    )


class ZonePromotion(Rule[ZonePromotionOptions]):
    """A move into, within or out of a zone may promote the piece, with `+` after its coordinates.

    Turning back has `-`. Give the promoted form of P the letter +P, and hands will demote it.
    """

    name = "zone_promotion"
    before = ("hands",)

    @hookimpl
    def prepare(self) -> None:
        to = self.options.to
        self.changes = {name: (promoted, "+") for name, promoted in to.items()}
        if self.options.reversible:
            self.changes |= {promoted: (name, "-") for name, promoted in to.items()}
            if len(self.changes) < 2 * len(to):
                raise self.problem("reversible", "each piece needs a promoted form of its own")
        for name in self.options.forced.keys() - to.keys():
            raise self.problem("forced", f"the {name} has no promoted form in `to`")

    @hookimpl
    def expand_move(self, move: Move) -> list[Move] | None:
        piece, options = move.piece, self.options
        if piece is None or piece.name not in self.changes or move.becomes is not None:
            return None
        if options.zone[piece.side].isdisjoint((move.origin, move.target)):
            return None
        if options.on_capture and not move.captures:
            return None
        name, sign = self.changes[piece.name]
        changed = move.becoming(self.variant.piece(name, piece.side, piece.mark), sign)
        forced = options.forced.get(piece.name, {}).get(piece.side, ())
        return [changed, move] if options.optional and move.target not in forced else [changed]

    @hookimpl
    def reject(self, position: Position) -> str | None:
        for name, zone in self.options.forced.items():
            for piece in self.variant.pieces([name]):
                for cell in zone[piece.side].intersection(position.find([piece])):
                    if not self.variant.reach(piece, cell):
                        return f"the {piece} on {self.variant.board.names[cell]} could never move"
        return None

    @hookimpl
    def describe(self) -> str:
        options = self.options
        forms = series((f"{name} to {promoted}" for name, promoted in options.to.items()), "and")
        text = (
            f"A {'capture' if options.on_capture else 'move'} that begins or ends on "
            f"{place(self.variant, options.zone)} {'may' if options.optional else 'must'} "
            f"promote the piece{', or turn it back' if options.reversible else ''}: {forms}."
        )
        for name, zone in options.forced.items():
            text += f" A {name} must promote on {place(self.variant, zone)}."
        return text
