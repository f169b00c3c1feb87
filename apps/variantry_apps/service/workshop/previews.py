"""A variant that has no match yet, for the board, the rules and the editor."""

from variantry import Variant
from variantry_plugins.conditions.inspecting import own_names
from variantry_plugins.diagrams.layout import Layout
from variantry_plugins.views import position_view
from variantry_plugins.views.piece_diagrams import diagrams
from variantry_plugins.views.piece_text import in_words

from ..component.game_data import game_data
from ..workers.jobs import Data, has_other_starts, variant_for
from .headings import own_heading


def preview(rules: Data) -> Data:
    """The start of a game that has no match yet, as the side to move sees it."""
    variant = variant_for(rules)
    start = None if variant.disabled else variant.start(rules["seed"])
    data = game_data(variant, start)
    if rules["definition"] is not None:
        data["own_heading"] = own_heading(variant)
        data["variant"] |= data["own_heading"]
    if start:
        data["has_random_start"] = has_other_starts(start)
        seen = start.seen_by(start.turn) if variant.has_secrets else start
        data["positions"] = [position_view(seen) | {"is_chance_due": bool(start.chances())}]
    # The editor shows a new piece before it has been given a place in the game.
    listed = {piece["name"] for piece in data["variant"]["pieces"]}
    data["unused_pieces"] = [_piece(variant, name) for name in variant.kinds if name not in listed]
    data["condition_names"] = own_names(variant)
    return data


def _piece(variant: Variant, name: str) -> Data:
    return {
        "name": name,
        "letter": variant.kinds[name].letter,
        "text": in_words(variant, name),
        "diagrams": diagrams(variant, name, Layout(variant)),
    }
