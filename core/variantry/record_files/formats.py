"""Choosing the format of a record file."""

import re

from ..errors import RecordError, unknown
from ..extension.registry import registry
from ..game.variant import Variant
from ..records.record_format import RecordFormat

_DEFAULT = "pgn"


def format_named(format: str) -> RecordFormat:
    formats = registry().formats
    if format.lower() not in formats:
        raise RecordError(unknown("format", format, formats) + registry().failures())
    return formats[format.lower()]()


def recognised_format(head: str, name: str) -> RecordFormat:
    ranked = []
    for each in registry().formats.values():
        found, named = re.search(each.signature, head), name.lower().endswith(each.suffixes)
        if found or named:
            ranked.append((not found, not named, found.start() if found else 0, each.name))
    return format_named(min(ranked)[-1] if ranked else _DEFAULT)


def format_for(variant: Variant, format: str | None = None) -> RecordFormat:
    """The format that `writes` uses for the variant: the one named, or else its usual one.

    For example, `format_for(variant).suffixes[0]` is the right ending for the name of a file.
    """
    if format:
        return format_named(format)
    formats = (each() for each in registry().formats.values())
    return next((each for each in formats if each.suits(variant)), None) or format_named(_DEFAULT)
