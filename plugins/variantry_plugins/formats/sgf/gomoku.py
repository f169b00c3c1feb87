"""Gomoku and renju, which SGF counts as one game."""

import re
from collections.abc import Mapping
from functools import lru_cache

import variantry
from variantry import Move, Node, Outcome, Record, RecordError, Variant, quote

from ... import roles
from ...support.other_rules import has
from ..results import on_board
from .reading import TreeReader

# What RU says, in this order. The numbers are those of the Gomocup, a tournament of programs.
_FREE = r"^0?$|free|无禁|無禁"
_RENJU = r"^4$|renju|\brif\b|yamaguchi|soosyrv|taraguchi|tarannikov|sakata|[连連]珠|禁手|렌주"
_EXACT = r"^1$|standard|exact"
_PLAIN = r"gomoku|five|swap|五子|五目|오목"
_load = lru_cache(8)(variantry.load)


def names_gomoku(tags: Mapping[str, str]) -> bool:
    """Editors for Go are used for these games too, and leave Go's number in GM."""
    return bool(re.search("renju|gomoku|五子|五目|[连連]珠", tags.get("RU", "").lower()))


def gomoku_variant(tags: Mapping[str, str], files: int, ranks: int) -> tuple[Variant, list[str]]:
    """The variant, and a note on each thing that had to be assumed."""
    stated = tags.get("RU", "").strip().lower()
    is_free, is_renju, is_exact, is_plain = (
        bool(re.search(words, stated)) for words in (_FREE, _RENJU, _EXACT, _PLAIN)
    )
    name = "renju" if is_renju and not is_free else "gomoku"
    options = {"size": files, "exact": is_exact and not is_free} if name == "gomoku" else {}
    variant = _load(name, **options)
    if (files, ranks) != (variant.board.files, variant.board.ranks):
        definition = variant.definition()
        definition["board"] |= {"files": files, "ranks": ranks}
        variant = variantry.restore(name, definition)
    if is_free or is_renju or is_exact or is_plain:
        return variant, []
    return variant, [f"RU: variantry does not have the rules {quote(tags['RU'])}; read as gomoku"]


def rules_name(variant: Variant) -> str:
    """The value of RU."""
    if variant.name == "renju":
        return "Renju"
    return "Standard" if variant.options.get("exact") else "Freestyle"


class GomokuReader(TreeReader):
    def outcome(self, record: Record) -> Outcome | None:
        """There are no points to count, but some programs write a win as B+1."""
        if win := re.fullmatch(r"([BW]\+)[0-9.]+", record.tags.get("RE", "").strip().upper()):
            record.tags["RE"] = win[1]
        return super().outcome(record) or on_board(record.end)

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        if not has(self.variant, roles.Passing) and self.cell(letter, value) is None:
            return node.force(Move("--", tag="null"), self.sides[letter])
        return super().play(node, letter, value, fault)
