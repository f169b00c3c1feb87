"""Portable Game Notation, for any variant. A bare list of moves is read as PGN too."""

import re
from collections.abc import Iterator
from typing import ClassVar

from variantry import Record, RecordError, RecordFormat, RecordSource, quote

from ..omissions import note_omitted
from ..results import RESULTS
from ..tags import ROSTER, VARIANT_TAGS
from ..times import USED
from .header import HeaderWriter
from .movetext import set_up_nodes, write_moves
from .reading import FORMAT_TAG_VALUES, GameReader
from .scanner import scan


class Pgn(RecordFormat):
    name = "pgn"
    suffixes = (".pgn",)
    # A first move has a digit or a Chinese number, which tells it from a title such as "1. Round".
    signature = (
        r'(?m)^\ufeff?[ \t]*+(?:\[\w+ +"|1 ?\.++\s*+\S{0,8}[\d{一二三四五六七八九])|\A\s*+\{'
    )
    derived_tags = VARIANT_TAGS
    tag_synonyms: ClassVar = {"Red": "White"}

    def __init__(self) -> None:
        self._header = HeaderWriter()

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        return map(GameReader(source).read, scan(source))

    def write(self, record: Record, notation: str | None) -> str:
        variant, tags = record.variant, self._header.tags(record)
        usual = variant.notations[0] if variant.notations else "coordinates"
        notation = (notation or record.notation or usual).lower()
        if "wxf" in variant.notations:
            family = notation.replace("coordinates", "iccs").partition(":")[0]
            tags["Format"] = FORMAT_TAG_VALUES.get(family, family)
            if "Red" in tags:
                tags.setdefault("White", tags["Red"])
        elif notation != usual or tags.get("Format", "").lower() == record.notation:
            tags["Format"] = notation
        start = set_up_nodes(record.root)[-1].position
        if "FEN" in tags or self._header.needs_fen(start):
            tags |= {"SetUp": "1", "FEN": start.fen()}
        tags = ROSTER | tags
        head = "".join(_tag(name, value) for name, value in tags.items())
        moves = write_moves(record.root, notation, RESULTS.get(tags["Result"], "*"))
        names = {name for node in record.walk() for name in node.properties} - {USED}
        note_omitted(record, "PGN", (f"the property {quote(name)}" for name in sorted(names)))
        return f"{head}\n{moves}\n\n"


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(r'[^\s"\[\]]+', name):
        raise RecordError(f"a tag's name should be one word, not {quote(name)}")
    escaped = re.sub(r'["\\]', r"\\\g<0>", re.sub(r"\r\n?|\n", " ", value))
    return f'[{name} "{escaped}"]\n'
