"""What the page needs to draw a variant. See `GameData` in static/types.d.ts."""

import variantry
from variantry import Position, Variant, VariantryError
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.parts import board_and_piece_images
from variantry_plugins.diagrams.rule_shapes import drawn_facts
from variantry_plugins.views import variant_view
from variantry_plugins.views.outcomes import reasons_in_words

from ..workers.jobs import Data, has_other_starts

_FORMATS_THAT_COUNT_PLIES = ("csa", "kif", "sgf", "usi")


def played_from(start: Position) -> Data:
    """For a match or a record. `origin` says how to begin another game with the same rules."""
    return game_data(start.variant, start) | {"origin": _origin(start.variant)}


def game_data(variant: Variant, start: Position | None) -> Data:
    return {
        "variant": variant_view(variant),
        "images": board_and_piece_images(variant),
        "drawn_facts": drawn_facts(variant),
        "reasons": reasons_in_words(variant),
        "picture": None if variant.disabled else svg(_usual_start(variant, start)),
        "first_number": start.number if start else 1,
        "counts_plies": variantry.format_for(variant).name in _FORMATS_THAT_COUNT_PLIES,
        "positions": [],
    }


def _usual_start(variant: Variant, start: Position | None) -> Position:
    """For the rules page. Of random starts it is the one being played, unless that has secrets."""
    usual = variant.start(0)
    return start if start and not variant.has_secrets and has_other_starts(usual) else usual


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
