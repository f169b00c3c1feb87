"""Looking back for earlier occurrences of a position."""

from itertools import islice

from variantry import Position


def occurrences(position: Position, most: int) -> list[Position]:
    """Up to `most` occurrences of this position in the game, newest first."""
    return list(islice(position.recall(Position.repetition_key, position.repetition_key()), most))
