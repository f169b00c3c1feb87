"""The installed variants, for the first page."""

import variantry
from variantry import Refused, VariantryError
from variantry_plugins.diagrams import svg

from ..workers.jobs import Data


def cards() -> list[Data]:
    found = []
    for name in variantry.names():
        card: Data = {"name": name, "title": name, "description": ""}
        try:
            variant = variantry.load(name)
            card |= {"title": variant.title, "description": variant.description}
            card["disabled"] = variant.disabled
        except VariantryError as error:
            card["disabled"] = str(error)
        found.append(card)
    return sorted(found, key=lambda card: (bool(card["disabled"]), card["title"].casefold()))


def picture(name: str) -> str:
    """Each answer is kept. So other spellings of a name, which have no limit, are refused."""
    if name not in variantry.names():
        raise Refused("no_such_variant", f"no variant {variantry.quote(name)}")
    return svg(variantry.load(name).start(0))
