"""Choosing the variant from an SGF game's root node: its board size, komi, handicap and rules."""

import re
from collections.abc import Mapping
from functools import lru_cache

import variantry
from variantry import RecordError, Variant, VariantryError, quote

from .games import AMAZONS, GOMOKU, HEX

RULESETS = {
    "go-japanese": ("Japanese", "jp", "japan", "korean", "kr", "日本", "日本规则", ""),
    "go-chinese": ("Chinese", "cn", "china", "oldchinese", "中国", "中国规则"),
    "go-aga": ("AGA", "bga", "french"),
    "go-newzealand": ("NZ", "newzealand"),
    "go-tromptaylor": ("Tromp-Taylor", "tt"),
    "go": ("House",),
}
# Ing's rules are nearest to New Zealand's: both count area and allow suicide.
_CLOSEST_RULESETS = {"goe": "go-newzealand", "ing": "go-newzealand"}
_MAX_SIZE = 25
_USUAL_SIZES = {HEX: "11", GOMOKU: "15", AMAZONS: "10"}


def _normalised(text: str) -> str:
    return re.sub(r"[\W_]|rules?$", "", text.lower())


def ruleset(tags: Mapping[str, str]) -> str | None:
    stated = _normalised(tags.get("RU", ""))
    return next(
        (n for n, spellings in RULESETS.items() if stated in map(_normalised, spellings)), None
    )


def size(tags: Mapping[str, str]) -> tuple[int, int]:
    stated = tags.get("SZ", "").strip() or _USUAL_SIZES.get(tags.get("GM", "").strip(), "19")
    match = re.fullmatch(r"([0-9]{1,3})(?:\s*:\s*([0-9]{1,3}))?", stated)
    if match is None or not all(2 <= int(n) <= _MAX_SIZE for n in filter(None, match.groups())):
        raise RecordError(
            f"SZ: a board should have 2 to {_MAX_SIZE} lines each way, not {quote(stated)}"
        )
    return int(match[1]), int(match[2] or match[1])


def komi(tags: Mapping[str, str], programs: str) -> float | None:
    """The komi in points, or None if KM is not a number."""
    stated = tags.get("KM", "").strip().replace(",", ".") or "0"
    match = re.match(r"[-+]?(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)", stated)
    if match is None:
        return None
    points = float(match[0])
    if "foxwq" in programs.lower() and abs(points) >= 25:
        # The Fox server writes hundredths. A value that ends in 25 or 75, such as 375, is in
        # hundredths of a Chinese stone, which is worth two points.
        points /= 50 if points % 50 == 25 else 100
    return points


def handicap(tags: Mapping[str, str]) -> int:
    match = re.match(r"\s*([0-9]{1,3})", tags.get("HA", ""))
    return int(match[1]) if match and int(match[1]) > 1 else 0


class VariantLoader:
    """Loads the variants for one file, and keeps them for its later games."""

    def __init__(self) -> None:
        self._load = lru_cache(32)(variantry.load)

    def variant(self, tags: Mapping[str, str], programs: str) -> tuple[Variant, list[str]]:
        """The variant, and a note on each thing that had to be assumed. Raises RecordError."""
        notes, name, points = [], ruleset(tags), komi(tags, programs)
        if name is None:
            name = _CLOSEST_RULESETS.get(_normalised(tags["RU"]), "go-japanese")
            notes.append(
                f"RU: variantry does not have the rules {quote(tags['RU'])}; read as {name}"
            )
        if points is None:
            notes.append(f"KM: {quote(tags['KM'])} is not a number; read as 0")
        if points == 0 and "foxwq" in programs.lower():
            notes.append(
                "KM: the Fox server often writes 0 for a game that had komi; "
                "read as 0, so a count may be wrong"
            )
        width, height = size(tags)
        options: dict[str, float] = {"size": width, "komi": points or 0.0}
        options |= {"height": height} if height != width else {}
        for stones in (handicap(tags), 0):
            try:
                variant = self._load(name, handicap=stones, **options)
            except VariantryError as error:
                cause = str(error).splitlines()[0]
                continue
            if stones != handicap(tags):
                notes.append(
                    "HA: this board has no fixed handicap with that many stones; "
                    "the game is scored without handicap compensation"
                )
            return variant, notes
        raise RecordError(cause)
