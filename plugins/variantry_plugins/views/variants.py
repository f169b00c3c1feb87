"""The installed variants, as plain data for a page that lists them."""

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
            unavailable = {"available": False, "reason": str(error)}
            uses = {"play": unavailable, "bot": unavailable, "analysis": unavailable}
            entries.append({"name": name, "title": name, "disabled": str(error)} | uses)
    return entries


def variant_view(variant: Variant) -> dict[str, Any]:
    """A variant as plain data.

    It has the rules in words, the board's style and cell names, and the pieces by FEN token. It
    also says whether play, the bot and analysis by an outside engine are available.
    """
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
    usable = [name for name, reason in engines.items() if reason is None]
    why_disabled = variant.disabled
    no_engine = why_disabled or (None if usable else "; ".join(filter(None, engines.values())))
    return view | {
        "play": {"available": not why_disabled, "reason": why_disabled},
        "bot": {"available": not why_disabled, "reason": why_disabled},
        "analysis": {
            "available": not no_engine,
            "reason": no_engine,
            "engines": [] if why_disabled else usable,
        },
        "fingerprint": variant.fingerprint,
        "notations": list(variant.notations),
        "tokens": {
            piece.token: {"name": piece.name, "side": piece.side, "letter": piece.letter}
            for piece in variant.pieces()
        },
    }
