"""Telling PDN and PGN4 from PGN. Files often have the wrong suffix, or none."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

import variantry

from .scanner import MOVE, Token

PGN4_VARIANTS = {"teams": "fourplayer", "ffa": "fourplayer-ffa", "solo": "fourplayer-ffa"}
DIALECT_TAGS = ("GameType", "StartFen4", "RuleVariants")
_DRAUGHTS_TYPE = re.compile(r"(?:[2-4][0-9]|9[6-9])(?![0-9])")
_PDN_FEN = re.compile(r"[WB?] *:", re.IGNORECASE)
_PDN_MOVES = re.compile(
    r"0?[1-9][0-9]?[-x]0?[1-9]|/FEN|[aceg]3-?[bdfh]4|(?:ab|cb|cd|ed|ef|gf|gh)4|[bdfh]3-[aceg]4",
    re.IGNORECASE,
)
_BPGN_MOVE = re.compile(r"[0-9]+[AaBb]\.")
_PGN4_MOVES = re.compile(r"\S+ (?:b([0-9]+)-[cd]\1|Na(?:5|10)-)")  # blue's first move


def dialect_of(tags: Mapping[str, str], tokens: Sequence[Token] = ()) -> str | None:
    """`pdn`, `pgn4`, `bpgn`, or None without a sign of one. The tags' names are in lower case."""
    variant = tags.get("variant", "").lower()
    first = next((text for kind, text, _ in tokens if kind == MOVE), "")
    if "whitea" in tags or _BPGN_MOVE.match(first):
        return "bpgn"
    if _DRAUGHTS_TYPE.match(tags.get("gametype", "")) or _PDN_FEN.match(tags.get("fen", "")):
        return "pdn"
    if variant in PGN4_VARIANTS and "variantdefinition" not in tags:
        return None if variant in variantry.names() else "pgn4"
    if variant or tags.get("fen") or tags.get("game"):
        return None
    opening = " ".join(islice((text for kind, text, _ in tokens if kind == MOVE), 2))
    if "startfen4" in tags or _PGN4_MOVES.match(opening):
        return "pgn4"
    return "pdn" if _PDN_MOVES.match(opening) else None
