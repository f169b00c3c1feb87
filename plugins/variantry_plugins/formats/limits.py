"""The size limits of one game. A file may hold any number of games."""

from variantry import RecordError

MAX_CHARACTERS = 5_000_000
MAX_NODES = 100_000


def too_long(line: int | None) -> RecordError:
    cause = f"a game may have at most {MAX_CHARACTERS:,} characters and {MAX_NODES:,} moves"
    return RecordError(cause, line=line)
