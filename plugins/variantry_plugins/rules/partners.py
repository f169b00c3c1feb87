"""Two boards whose captures go to each other, as in bughouse."""

from collections.abc import Iterator

from variantry import Options, Piece, Position, Rule, Setup, hookimpl, say

from .. import roles


class Partners(Rule[Options], roles.PassesCaptures):
    """Makes a match a game of two teams on two boards, as in bughouse.

    Partners play different sides. What you capture goes to your partner's hand. The first board to
    end decides the match. A side that has no legal move waits, with its clock running, for as long
    as a piece that would give it one could still come from the other board. See
    [two boards](matches.md#two-boards).
    """

    name = "partners"
    any_board = True
    once = True
    by_side = False
    requires = (roles.OpenReserve,)
    conflicts = (roles.HidesCells, roles.FaceDown, roles.HidesKinds, roles.StoneCount)

    @hookimpl
    def prepare(self) -> None:
        self.reserve = self.variant.having(roles.OpenReserve)[0]

    def _for_the_partner(self, gain: Piece) -> str:
        return self.variant.piece(gain.name, self.variant.opponent(str(gain.side))).token

    @hookimpl
    def sends(self, position: Position) -> list[str] | None:
        before, move = position.previous, position.last_move
        if before is None or move is None or move.tag == "chance":
            return None
        return list(map(self._for_the_partner, self.reserve.gains(before.trial(move))))

    @hookimpl
    def on_arrival(self, setup: Setup, word: str) -> bool:
        piece = self.variant.piece_for(word)
        return piece is not None and self.reserve.put_in_hand(setup, piece)

    def _to_be_taken(self, other: Position, side: str) -> Iterator[Piece]:
        """That side's pieces on the other board and in its hand, and what they may become there."""
        variant = self.variant
        own = {piece for piece in other.pieces().values() if piece.side == side}
        for piece in own.union(self.reserve.pieces_of(other, side)) - set(variant.royals(side)):
            yield piece
            moves = (move for cell in variant.board.cells for move in variant.reach(piece, cell))
            yield from {move.becomes for move in moves if move.becomes}

    @hookimpl
    def waits(self, position: Position, other: Position) -> bool:
        partner = self.variant.opponent(position.turn)
        gains = {
            self.reserve.gained_by(partner, p) for p in self._to_be_taken(other, position.turn)
        }
        helped = (position.receive(self._for_the_partner(gain)) for gain in gains if gain)
        return any(each.outcome() is None for each in helped)

    @hookimpl
    def describe(self) -> str:
        first, second = self.variant.sides
        return say(
            "Two teams play on two boards at once. The partner of {first} on one board plays "
            "{second} on the other. What you capture goes to your partner's hand. The first board "
            "to end decides the game for both. If you have no legal move, but a piece that could "
            "still come would give you one, you wait for it and your clock runs.",
            first=first,
            second=second,
        )
