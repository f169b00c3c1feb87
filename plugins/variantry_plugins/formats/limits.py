"""The size limits of one game. A file may hold any number of games."""

from variantry import Record, RecordError

MAX_CHARACTERS = 5_000_000
MAX_NODES = 100_000


def too_long(line: int | None) -> RecordError:
    cause = f"a game may have at most {MAX_CHARACTERS:,} characters and {MAX_NODES:,} moves"
    return RecordError(cause, line=line)


def within_limits(text: str, record: Record) -> str:
    """The text that was written for the record. Raises RecordError if it could not be read back."""
    if len(text) > MAX_CHARACTERS or (
        len(text) > MAX_NODES and sum(len(node.children) for node in record.walk()) > MAX_NODES
    ):
        raise too_long(None)
    return text
