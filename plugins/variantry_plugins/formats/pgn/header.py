"""The tags from which a reader will know a game's variant, start and result."""

import json
from functools import lru_cache

import variantry
from variantry import Position, Record, RecordError, Variant, VariantryError

from ..results import from_sgf, pgn_tags, sgf_result, stated_outcome
from ..tags import for_pgn
from .reading import GameReader

# Other programs know where the pieces start in these variants, from the name alone.
_WELL_KNOWN = {"horde", "racingkings", "antichess", "threecheck", "crazyhouse", "capablanca"}
_WELL_KNOWN |= {"xiangqi", "janggi", "shogi", "minishogi", "makruk"}
_CHESS_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_ONLY_FOR_SGF = ("FF", "GM", "CA", "SZ")


class HeaderWriter:
    """Keeps, for one file, what it has found out about each variant."""

    def __init__(self) -> None:
        self._reader = GameReader()
        self._variant_tags = lru_cache(32)(self._variant_tags_uncached)

    def tags(self, record: Record) -> dict[str, str]:
        """The record's tags under PGN's names, with those for its variant and its result."""
        variant, tags = record.variant, for_pgn(record.tags)
        if variant.rule("surround"):
            tags = {name: value for name, value in tags.items() if name not in _ONLY_FOR_SGF}
        if not self._tags_identify(tags, variant):
            tags.pop("VariantOptions", None)
            tags |= self._variant_tags(variant, variant.name)
        outcome = stated_outcome(record)
        if outcome and ("Result" not in tags or from_sgf(tags["Result"], variant)):
            tags |= pgn_tags(outcome, record.end)
            if tags.get("RE") == sgf_result(outcome, variant):
                del tags["RE"]
        return tags

    def needs_fen(self, start: Position) -> bool:
        """Whether variantry or another program would begin from a different position."""
        variant = start.variant
        if not variant.start(0) == variant.start(1) == start:
            return True
        if variant.name in _WELL_KNOWN:
            return self._reader.load(variant.name, "").start(0).fen() != start.fen()
        return any(start.placement) and start.fen() != _CHESS_START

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
