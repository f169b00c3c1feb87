"""The installed variants, as plain data for a site's lobby."""

from typing import Any

import variantry
from variantry import Variant, VariantryError

from ..bots.choosing import BUILTIN, players_for
from ..support.star_points import star_points
from .rulebook import rulebook


def catalogue() -> list[dict[str, Any]]:
    """The view of each installed variant. One that does not load has only a few keys."""
    entries = []
    for name in variantry.names():
        try:
            entries.append(variant_view(variantry.load(name)))
        except VariantryError as error:
            off = {"available": False, "reason": str(error)}
            uses = {"play": off, "bot": off, "analysis": off}
            entries.append({"name": name, "title": name, "disabled": str(error)} | uses)
    return entries


def variant_view(variant: Variant) -> dict[str, Any]:
    """Its rulebook, its board's names and looks, its pieces by FEN token, and what it supports."""
    board, display = variant.board, variant.display
    view = rulebook(variant)
    view["board"] |= {
        "file_names": list(board.file_names),
        "rank_names": list(board.rank_names),
        "style": display.style,
        "dots": [
            board.names[c] for cells in star_points(board).values() for c in cells if display.dots
        ],
    }
    engines = players_for(variant)
    del engines[BUILTIN]
    able = [name for name, reason in engines.items() if reason is None]
    off = variant.disabled
    no_engine = off or (None if able else "; ".join(filter(None, engines.values())))
    return view | {
        "play": {"available": not off, "reason": off},
        "bot": {"available": not off, "reason": off},
        "analysis": {
            "available": not no_engine,
            "reason": no_engine,
            "engines": [] if off else able,
        },
        "fingerprint": variant.fingerprint,
        "notations": list(variant.notations),
        "tokens": {
            piece.token: {"name": piece.name, "side": piece.side, "letter": piece.letter}
            for piece in variant.pieces()
        },
    }
