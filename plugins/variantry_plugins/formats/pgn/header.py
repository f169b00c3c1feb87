"""The tags from which a reader will know a game's variant, start and result."""

import re
from collections.abc import Mapping

from variantry import Position, Record, RecordError, Variant, quote

from ... import roles
from ...support.other_rules import has
from ..results import from_sgf, is_draughts, pgn_tags, sgf_result, stated_outcome
from ..tags import ROSTER, VARIANT_TAGS, for_pgn
from ..variant_tags import plays_alike
from .dialects import DIALECT_TAGS, dialect_of
from .reading import GameReader
from .scanner import ScannedGame
from .starts import start_position

# Other programs know where the pieces start in these variants, from the name alone.
_WELL_KNOWN = {"horde", "racingkings", "antichess", "threecheck", "crazyhouse", "capablanca"}
_WELL_KNOWN |= {"xiangqi", "janggi", "shogi", "minishogi", "makruk", "alice"}
_CHESS_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_ONLY_FOR_SGF = ("FF", "GM", "CA", "SZ")


class HeaderWriter:
    """Keeps, for one file, what it has found out about each variant."""

    def __init__(self) -> None:
        self._reader = GameReader()
        self.variants = self._reader.variants

    def tags(self, record: Record, start: Position) -> dict[str, str]:
        """The record's tags under PGN's names, with those for its variant and its result. `start`
        is the position with which a reader will begin.
        """
        variant, tags = record.variant, for_pgn(record.tags)
        tags = without(tags, "VariantDefinition", "VariantFEN")
        if has(variant, roles.Placing):
            tags = {name: value for name, value in tags.items() if name not in _ONLY_FOR_SGF}
        if dialect_of(_in_lower_case(tags)):
            tags = without(tags, "Variant", *DIALECT_TAGS)
        named = self._variant_in(tags)
        if not (plays_alike(named, variant) and named and named.options == variant.options):
            tags = without(tags, "VariantOptions")
            tags |= self.variant_tags(start)
        outcome = stated_outcome(record)
        if outcome and "Result" in tags and (len(variant.sides) > 2 or is_draughts(variant)):
            own = pgn_tags(outcome, record.end)  # the tag may be in a dialect's form
            tags |= own if own["Result"] != tags["Result"] else {}
        elif outcome and ("Result" not in tags or from_sgf(tags["Result"], variant)):
            tags |= pgn_tags(outcome, record.end)
            if "RE" in tags and len(variant.sides) == 2:
                tags = without(tags, "RE") if tags["RE"] == sgf_result(outcome, variant) else tags
        return tags

    def variant_tags(self, start: Position) -> dict[str, str]:
        """The variant's name and options. If those would load other rules, its whole definition."""
        variant = start.variant
        tags = self.variants.by_name(variant)
        named = self._variant_in(tags)
        if named and named != variant and has(variant, roles.Castling):
            try:  # a reader switches to shuffled castling by itself, if the FEN calls for it
                named = start_position(named, start.fen(), ScannedGame(0)).variant
            except RecordError:
                named = None
        if not plays_alike(named, variant):
            return self.variants.by_definition(variant)
        return ({"Game": "Chinese Chess"} if variant.name == "xiangqi" else {}) | tags

    def needs_fen(self, start: Position) -> bool:
        """Whether variantry or another program would begin from a different position."""
        variant = start.variant
        if not variant.start(0) == variant.start(1) == start:
            return True
        if variant.name in _WELL_KNOWN:
            return self.variants.load(variant.name).start(0).fen() != start.fen()
        return any(start.placement) and start.fen() != _CHESS_START

    def _variant_in(self, tags: dict[str, str]) -> Variant | None:
        """The variant that a reader would load from these tags."""
        try:
            named, is_named = self._reader.variant_of(_in_lower_case(tags))
        except RecordError:
            return None
        return named if "Variant" in tags or "Game" in tags or not is_named else None


def own_tags(record: Record) -> dict[str, str]:
    """The record's tags under PGN's names, without any that give its variant or its start."""
    return without(for_pgn(record.tags), *VARIANT_TAGS, *DIALECT_TAGS)


def without(tags: Mapping[str, str], *names: str) -> dict[str, str]:
    """Letter case does not matter, as it does not to a reader."""
    unwanted = {name.lower() for name in names}
    return {name: value for name, value in tags.items() if name.lower() not in unwanted}


def roster(variant: Variant) -> dict[str, str]:
    """The tags that every game begins with. Many sides each have a tag for their player."""
    if len(variant.sides) == 2:
        return ROSTER
    players = (side.capitalize() for side in variant.sides if side.isalnum())
    general = without(ROSTER, "White", "Black", "Result")
    return general | dict.fromkeys(players, "?") | {"Result": "*"}


def tag_lines(tags: Mapping[str, str]) -> str:
    return "".join(_tag(name, value) for name, value in tags.items())


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(r'[^\s"\[\]]+', name):
        raise RecordError(f"a tag's name should be one word, not {quote(name)}")
    escaped = re.sub(r'["\\]', r"\\\g<0>", re.sub(r"\r\n?|\n", " ", value))
    return f'[{name} "{escaped}"]\n'


def _in_lower_case(tags: Mapping[str, str]) -> dict[str, str]:
    return ScannedGame(0, dict(tags)).plain_tags()
