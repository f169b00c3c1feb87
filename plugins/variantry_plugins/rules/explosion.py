"""Captures that explode."""

from collections.abc import Iterator

from pydantic import Field

from variantry import Draft, Move, Options, Outcome, PieceNames, Position, Rule, hookimpl

from ..material.chess_roles import ChessRoles
from ..support.phrases import series
from ..support.reachable import possible_moves

_TOO_WEAK_FOR_A_BARE_KING = (["knight"], ["dark"], ["light"], ["rook"], ["knight", "knight"])


class ExplosionOptions(Options):
    spares: PieceNames = Field(
        ["pawn"],
        description=(
            "The pieces that survive an explosion near them. They are still removed if they "
            "capture or are captured."
        ),
    )
    radius: int = Field(
        1,
        ge=0,
        le=3,
        description="How many squares the explosion reaches in each direction, diagonals included.",
    )


class Explosion(Rule[ExplosionOptions]):
    """Makes every capture an explosion, as in atomic chess.

    The explosion removes the captured piece, the capturing piece and the pieces around them, except
    neutral ones. A side whose royal pieces have all exploded loses, and you may not explode your
    own.
    """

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
        self.explodable = {
            p.code for p in variant.pieces() if p.side and p.name not in self.options.spares
        }
        self.royals = {side: variant.royals(side) for side in variant.sides if variant.royals(side)}
        self.own_royals = {
            piece.code: [royal.code for royal in variant.royals(piece.side)]
            for piece in variant.pieces()
        }
        self.chess_roles = ChessRoles(variant)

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
                if placement[cell] in self.explodable:
                    draft.remove(cell, "explosion")

    @hookimpl
    def cancel_attack(self, placement: bytes, source: int, target: int) -> bool:
        """An attack does not count if the capture would explode its own king, or that is gone."""
        royals = self.own_royals[placement[source]]
        if placement[source] in royals:
            return True
        for cell in self.around[target]:
            if placement[cell] in royals and placement[cell] in self.explodable:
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
        own = self.chess_roles.army(position, side)
        enemy = self.chess_roles.army(position, self.variant.opponent(side))
        if own.count("king") != 1 or enemy.count("king") != 1:
            return None
        own.remove("king")
        enemy.remove("king")
        cannot_win = not own or (set(own), set(enemy)) in (
            ({"dark"}, {"light"}),
            ({"light"}, {"dark"}),
        )
        if self.options.radius >= 1 and "king" not in self.options.spares:
            # The bare king is safe for as long as it stays next to the enemy king.
            cannot_win = cannot_win or (not enemy and own in _TOO_WEAK_FOR_A_BARE_KING)
        return (self.name, "check") if cannot_win else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def warn(self) -> Iterator[str]:
        if not any(move.captures for move in possible_moves(self.variant)):
            yield "no piece can ever capture by moving"

    @hookimpl
    def describe(self) -> str:
        options = self.options
        near = "next to them" if options.radius == 1 else f"within {options.radius} squares"
        text = (
            "Every capture is an explosion. It removes the captured piece, the capturing piece "
            f"and the pieces {near}."
        )
        if options.spares:
            text += f" A {series(options.spares)} that only stands nearby survives."
        return text + (" You win if you explode the enemy king." if self.royals else "")
