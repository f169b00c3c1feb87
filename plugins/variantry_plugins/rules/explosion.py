"""Captures that explode."""

from pydantic import Field

from variantry import Draft, Move, Options, Outcome, PieceNames, Position, Rule, hookimpl

from ..material.chess_roles import Orthodox
from ..support.phrases import series

_TOO_WEAK_FOR_A_BARE_KING = (["knight"], ["dark"], ["light"], ["rook"], ["knight", "knight"])


class ExplosionOptions(Options):
    spares: PieceNames = Field(
        ["pawn"], description="Pieces that a blast beside them leaves alone."
    )
    radius: int = Field(1, ge=0, le=3, description="How many squares each way the blast reaches.")


class Explosion(Rule[ExplosionOptions]):
    """A capture also removes the captor and the pieces around it. Losing a royal piece loses."""

    name = "explosion"
    conflicts = ("explosion",)

    @hookimpl
    def prepare(self) -> None:
        variant, radius = self.variant, self.options.radius
        span = range(-radius, radius + 1)
        self.around = [
            sorted(
                {
                    step
                    for x in span
                    for y in span
                    if (step := variant.board.step(cell, x, y)) is not None
                }
                - {cell}
            )
            for cell in variant.board.cells
        ]
        self.fragile = {
            p.code for p in variant.pieces() if p.side and p.name not in self.options.spares
        }
        self.royals = {side: variant.royals(side) for side in variant.sides if variant.royals(side)}
        self.own_royals = {
            piece.code: [royal.code for royal in variant.royals(piece.side)]
            for piece in variant.pieces()
        }
        self.orthodox = Orthodox(variant)

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.captures

    @hookimpl
    def on_remove(self, draft: Draft) -> None:
        centre = draft.move.target
        if draft.move.captures and centre is not None:
            placement = draft.placement
            draft.remove(centre, "explosion")
            for cell in self.around[centre]:
                if placement[cell] in self.fragile:
                    draft.remove(cell, "explosion")

    @hookimpl
    def cancel_attack(self, placement: bytes, source: int, target: int) -> bool:
        """No threat comes from a beaten side, or from a capture that blows up its own king."""
        royals = self.own_royals[placement[source]]
        if placement[source] in royals:
            return True
        for cell in self.around[target]:
            if placement[cell] in royals and placement[cell] in self.fragile:
                return True
        return bool(royals) and not any(map(placement.__contains__, royals))

    @hookimpl
    def stop(self, position: Position) -> Outcome | None:
        for side, royals in self.royals.items():
            if not position.find(royals):
                return Outcome(self.variant.opponent(side), "extinction")
        return None

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        own = self.orthodox.army(position, side)
        enemy = self.orthodox.army(position, self.variant.opponent(side))
        if own.count("king") != 1 or enemy.count("king") != 1:
            return None
        own.remove("king")
        enemy.remove("king")
        hopeless = not own or (set(own), set(enemy)) in (
            ({"dark"}, {"light"}),
            ({"light"}, {"dark"}),
        )
        if self.options.radius >= 1 and "king" not in self.options.spares:
            # The bare king escapes by keeping in touch with the other.
            hopeless = hopeless or (not enemy and own in _TOO_WEAK_FOR_A_BARE_KING)
        return (self.name, "check") if hopeless else None

    @hookimpl
    def describe(self) -> str:
        options = self.options
        but = f", except a {series(options.spares)}" if options.spares else ""
        reach = "beside it" if options.radius == 1 else f"within {options.radius} squares"
        text = f"A capture explodes the captor and every piece {reach}{but}."
        return text + (" Exploding the enemy king wins." if self.royals else "")
