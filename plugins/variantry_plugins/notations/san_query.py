"""Finding the moves that match a text in SAN. This module is part of the kernel."""

from collections.abc import Sequence
from typing import Final, final

from variantry import Move, Position


@final
class Query:
    """What a text says about a move. None or an empty set means that the text does not say.

    `names`, `victims` and `becomes` hold the names of kinds.
    """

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
            target = move.aim
            if target is not None and target == self.target and self._fits(position, move):
                fits.append(move)
        if len(fits) > 1 and not self.becomes:
            fits = [move for move in fits if move.becomes is None] or fits
            fits = [move for move in fits if move.adds is None] or fits
        if len(fits) > 1:  # a move that names cells on its way is written as coordinates
            fits = [move for move in fits if not move.via] or fits
        return fits

    def _fits(self, position: Position, move: Move) -> bool:
        piece = (move.becomes or move.piece) if self.drop else move.piece
        if piece is None or piece.name not in self.names or (move.origin is None) != self.drop:
            return False
        if self.origins is not None and move.origin not in self.origins:
            return False
        if self.captures is not None and self.captures != move.captures:
            return False
        # In en passant the target is empty, so the victim is assumed to be of the mover's kind.
        if self.victims and (position.at(self.target) or piece).name not in self.victims:
            return False
        new = move.becomes or (None if move.adds is None else move.adds[0])
        if self.becomes and (new is None or new.name not in self.becomes):
            return False
        return not move.tag.startswith("castle")
