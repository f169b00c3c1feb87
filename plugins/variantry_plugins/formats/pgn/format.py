"""Portable Game Notation, for any variant. A bare list of moves is read as PGN too."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

import variantry
from variantry import (
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    VariantryError,
    quote,
)

from .movetext import write_moves
from .reading import FORMAT_TAG_VALUES, GameReader
from .scanner import RESULTS, scan

_TERMINATIONS = {"timeout": "time forfeit", "aborted": "abandoned", "adjudication": "adjudication"}


class Pgn(RecordFormat):
    name = "pgn"
    suffixes = (".pgn",)
    signature = r'(?m)^\ufeff?[ \t]*(?:\[\w+ +"|1 ?\.)|\A\s*\{'
    derived_tags = ("Variant", "VariantOptions", "Game", "Format", "SetUp", "FEN")

    def __init__(self) -> None:
        self._reader = GameReader()
        self._variant_tags = lru_cache(32)(self._variant_tags_uncached)

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        return map(GameReader(source).read, scan(source))

    def write(self, record: Record, notation: str | None) -> str:
        variant, tags = record.variant, dict(record.tags)
        usual = variant.notations[0] if variant.notations else "coordinates"
        notation = (notation or record.notation or usual).lower()
        if not self._tags_identify(tags, variant):
            tags.pop("VariantOptions", None)
            tags |= self._variant_tags(variant, variant.name)
        if "wxf" in variant.notations:
            family = notation.replace("coordinates", "iccs").partition(":")[0]
            tags["Format"] = FORMAT_TAG_VALUES.get(family, family)
        elif notation != usual or tags.get("Format", "").lower() == record.notation:
            tags["Format"] = notation
        if "FEN" in tags or not variant.start(0) == variant.start(1) == record.start:
            tags |= {"SetUp": "1", "FEN": record.start.fen()}
        if (outcome := record.outcome) and "Result" not in tags:
            first = "white" if "white" in variant.sides else variant.sides[0]
            tags["Result"] = {None: "1/2-1/2", first: "1-0"}.get(outcome.winner, "0-1")
            tags["Termination"] = _TERMINATIONS.get(outcome.reason, "normal")
            if outcome.reason == "aborted":
                tags["Result"] = "*"
        result = RESULTS.get(tags.get("Result", ""), "*")
        head = "".join(_tag(name, value) for name, value in tags.items())
        return f"{head}{head and chr(10)}{write_moves(record.root, notation, result)}\n\n"

    def _tags_identify(self, tags: dict[str, str], variant: Variant) -> bool:
        """Whether a reader would already load this variant from these tags."""
        try:
            named, is_named = self._reader.variant_of({k.lower(): v for k, v in tags.items()})
        except RecordError:
            return False
        stated = "Variant" in tags or "Game" in tags or not is_named
        return stated and named == variant and named.options == variant.options

    def _variant_tags_uncached(self, variant: Variant, name: str) -> dict[str, str]:
        """The tags from which a reader will load this variant, with its options."""
        try:
            plain = variantry.load(name)
        except VariantryError:
            return {"Variant": name}
        try:
            spelling = plain.title if variantry.load(plain.title).name == name else name
        except VariantryError:
            spelling = name
        tags = {"Game": "Chinese Chess"} if name == "xiangqi" else {}
        options = {k: v for k, v in variant.options.items() if plain.options.get(k, v) != v}
        if options:  # one option may set another's default
            implied = self._reader.load(name, json.dumps(options)).options
            options |= {k: v for k, v in variant.options.items() if implied.get(k, v) != v}
        return (
            tags
            | {"Variant": spelling}
            | ({"VariantOptions": json.dumps(options)} if options else {})
        )


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(r'[^\s"\[\]]+', name):
        raise RecordError(f"a tag's name should be one word, not {quote(name)}")
    escaped = re.sub(r'["\\]', r"\\\g<0>", re.sub(r"\r\n?|\n", " ", value))
    return f'[{name} "{escaped}"]\n'
