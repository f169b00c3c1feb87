"""What the page needs to draw a variant. See `GameData` in static/types.d.ts."""

import variantry
from variantry import Position, Variant, VariantryError
from variantry_plugins.conditions.inspecting import own_names
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.layout import Layout
from variantry_plugins.diagrams.parts import board_and_piece_images
from variantry_plugins.diagrams.rule_shapes import drawn_facts
from variantry_plugins.views import position_view, variant_view
from variantry_plugins.views.piece_diagrams import diagrams
from variantry_plugins.views.piece_text import in_words

from ..workers.jobs import Data, variant_for

_FORMATS_THAT_COUNT_PLIES = ("csa", "kif", "sgf", "usi")


def preview(rules: Data) -> Data:
    """The start of a game that has no match yet, as the side to move sees it."""
    variant = variant_for(rules)
    start = None if variant.disabled else variant.start(rules["seed"])
    data = _game_data(variant, start)
    if start:
        seen = start.seen_by(start.turn) if variant.has_secrets else start
        data["positions"] = [position_view(seen) | {"is_chance_due": bool(start.chances())}]
    # The editor shows a new piece before it has been given a place in the game.
    listed = {piece["name"] for piece in data["variant"]["pieces"]}
    data["unused_pieces"] = [_piece(variant, name) for name in variant.kinds if name not in listed]
    data["condition_names"] = own_names(variant)
    return data


def played_from(start: Position) -> Data:
    """For a match or a record. `origin` says how to begin another game with the same rules."""
    return _game_data(start.variant, start) | {"origin": _origin(start.variant)}


def _game_data(variant: Variant, start: Position | None) -> Data:
    return {
        "variant": variant_view(variant),
        "images": board_and_piece_images(variant),
        "drawn_facts": drawn_facts(variant),
        "picture": None if variant.disabled else svg(variant.start(0)),
        "first_number": start.number if start else 1,
        "counts_plies": variantry.format_for(variant).name in _FORMATS_THAT_COUNT_PLIES,
        "positions": [],
    }


def _piece(variant: Variant, name: str) -> Data:
    return {
        "name": name,
        "letter": variant.kinds[name].letter,
        "text": in_words(variant, name),
        "diagrams": diagrams(variant, name, Layout(variant)),
    }


def _origin(variant: Variant) -> Data:
    options = {name: value for name, value in variant.options.items() if value is not None}
    if not _is_installed(variant, options):
        # The options' values already stand in their places, so choosing others would do nothing.
        data = {k: v for k, v in variant.definition().items() if k not in ("options", "tests")}
        return {"definition": variantry.restore(variant.name, data).toml(), "options": {}}
    # One option's default may follow another, as komi follows the size. So name only those needed.
    for name in list(options):
        fewer = {key: value for key, value in options.items() if key != name}
        if _is_installed(variant, fewer):
            options = fewer
    return {"variant": variant.name, "options": options}


def _is_installed(variant: Variant, options: Data) -> bool:
    try:
        installed = variantry.load(variant.name, **options)
    except VariantryError:
        return False
    return (installed.fingerprint, installed.options) == (variant.fingerprint, variant.options)
