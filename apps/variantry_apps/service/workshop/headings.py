"""A draft begins as a copy of an installed variant, and must not pass for that variant."""

from contextlib import suppress
from functools import cache

import tomli

import variantry
from variantry import Variant, VariantryError, say

from ..workers.jobs import Data


def own_heading(variant: Variant) -> Data:
    """New values for the `title` and the `description`, where those belong to another game."""
    titles, descriptions = _installed()
    heading: Data = {}
    if _is_other_game(variant, titles.get(variant.title.casefold())):
        heading["title"] = say("{title} (edited)", title=say(variant.title))
    if _is_other_game(variant, descriptions.get(variant.description)):
        heading["description"] = ""
    return heading


def _is_other_game(variant: Variant, name: str | None) -> bool:
    if name is None:
        return False
    options = {key: value for key, value in variant.options.items() if value is not None}
    with suppress(VariantryError):
        return variantry.load(name, **options) != variant
    return True


@cache
def _installed() -> tuple[dict[str, str], dict[str, str]]:
    """The names of the variants by title and by description. To load them all would be slow."""
    files: dict[str, Data] = {}
    for plugin in variantry.plugins():
        for name, path in plugin.variants.items():
            with suppress(OSError, ValueError):
                files[name] = tomli.loads(path.read_text("utf-8-sig"))
    suffixes = [str(data["suffix"]) for data in files.values() if "suffix" in data]
    titles = {(name + suffix).casefold(): name + suffix for name in files for suffix in suffixes}
    titles |= {str(data.get("title", name)).casefold(): name for name, data in files.items()}
    described = {name: data.get("description") for name, data in files.items()}
    return titles, {str(text): name for name, text in described.items() if text}
