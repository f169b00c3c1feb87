"""Noting what a format has no place for when a record is written."""

from collections.abc import Iterable

from variantry import Record, RecordError, quote

from .times import USED


def note_omitted(record: Record, format: str, parts: Iterable[str]) -> None:
    """Add one note about these parts, such as "the variations", unless it is already there."""
    if text := ", ".join(parts):
        cause = f"left out what {format} cannot hold: {text}"
        if all(note.reason != cause for note in record.notes):
            record.notes.append(RecordError(cause, game=record.number))


def properties_of(record: Record) -> list[str]:
    """Words for `note_omitted` about the nodes' properties. A time goes into a comment instead."""
    names = {name for node in record.walk() for name in node.properties} - {USED}
    return [f"the property {quote(name)}" for name in sorted(names)]


def parts_of(record: Record, *wanted: str) -> list[str]:
    """Those of "moves", "variations", "comments", "annotations" and "times" that are wanted and
    that the record has, as words for `note_omitted`.
    """
    nodes = list(record.walk())
    found = {
        "moves": len(nodes) > 1,
        "variations": any(len(node.children) > 1 for node in nodes),
        "comments": any(node.comment or node.preface for node in nodes),
        "annotations": any(node.annotations for node in nodes),
        "times": any(node.clock is not None or USED in node.properties for node in nodes),
    }
    return [f"the {part}" for part in wanted if found[part]]
