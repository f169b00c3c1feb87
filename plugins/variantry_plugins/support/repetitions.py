"""Looking back for earlier occurrences of a position."""

from itertools import islice

from variantry import Position


def occurrences(position: Position, most: int) -> list[Position]:
    """The latest times that this position has stood, newest first."""
    return list(islice(position.recall(Position.repetition_key, position.repetition_key()), most))
