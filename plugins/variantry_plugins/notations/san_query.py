"""What a text in SAN says of a move, and the moves that fit it; compiled where possible."""

from collections.abc import Sequence
from typing import Final, final

from variantry import Move, Position


@final
class Query:
    """The sets hold pieces' names. None, or an empty set, is left unsaid."""

    def __init__(
        self,
        target: int,
        names: set[str],
        drop: bool,
        origins: frozenset[int] | None,
        captures: bool | None,
        victims: set[str],
        becomes: set[str],
    ) -> None:
        self.target: Final = target
        self.names: Final = names
        self.drop: Final = drop
        self.origins: Final = origins
        self.captures: Final = captures
        self.victims: Final = victims
        self.becomes: Final = becomes

    def select(self, position: Position, moves: Sequence[Move]) -> list[Move]:
        fits: list[Move] = []
        for move in tuple(moves):
            target = move.target
            if target is not None and target == self.target and self._fits(position, move):
                fits.append(move)
        if len(fits) > 1 and not self.becomes:
            return [move for move in fits if move.becomes is None] or fits
        return fits

    def _fits(self, position: Position, move: Move) -> bool:
        piece = (move.becomes or move.piece) if self.drop else move.piece
        if piece is None or piece.name not in self.names or (move.origin is None) != self.drop:
            return False
        if self.origins is not None and move.origin not in self.origins:
            return False
        if self.captures is not None and self.captures != move.captures:
            return False
        # En passant takes its like.
        if self.victims and (position.at(self.target) or piece).name not in self.victims:
            return False
        if self.becomes and (move.becomes is None or move.becomes.name not in self.becomes):
            return False
        return not move.tag.startswith("castle")
