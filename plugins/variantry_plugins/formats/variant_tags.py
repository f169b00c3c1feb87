"""The tags that name a record's variant, or that carry its whole definition."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

import variantry
from variantry import RecordError, Variant, VariantryError, plugins, quote, say

# It follows a name that an installed variant has too, so that no program takes one for the other.
_EDITED = " (edited)"
_MAX_NAME = 200


class VariantTags:
    """Keeps, for one file, the variants that it has loaded. A failure is slow, so it is kept
    too.
    """

    def __init__(self) -> None:
        self._loaded = lru_cache(32)(_variant_or_cause)

    def load(self, name: str, options: str = "", definition: str = "") -> Variant:
        """The variant for the values of the three tags. Raises RecordError."""
        found = self._loaded(name, options, definition)
        if isinstance(found, str):
            raise RecordError(found)
        return found

    def installed(self, name: str, options: str = "") -> Variant | None:
        found = self._loaded(name, options, "")
        return None if isinstance(found, str) else found

    def by_name(self, variant: Variant) -> dict[str, str]:
        """`Variant` and `VariantOptions`. What is installed under that name may be another game."""
        name = variant.name
        if (plain := self.installed(name)) is None:
            return {"Variant": name}
        titled = self.installed(plain.title)
        tags = {"Variant": plain.title if titled and titled.name == name else name}
        options = {k: v for k, v in variant.options.items() if plain.options.get(k, v) != v}
        if options and (chosen := self.installed(name, json.dumps(options))):
            implied = chosen.options  # one option may set another's default
            options |= {k: v for k, v in variant.options.items() if implied.get(k, v) != v}
        return tags | ({"VariantOptions": json.dumps(options)} if options else {})

    def by_definition(self, variant: Variant) -> dict[str, str]:
        definition = {
            k: v for k, v in variant.definition().items() if k not in ("tests", "extends")
        }
        name = variant.name + _EDITED * bool(self.installed(variant.name))
        # This is one line of ASCII, so no encoding and no line break can change it.
        return {
            "Variant": name,
            "VariantDefinition": json.dumps(definition, default=str, separators=(",", ":")),
        }

    def of(self, variant: Variant) -> dict[str, str]:
        """The shortest tags from which `load` gives this variant."""
        tags = self.by_name(variant)
        found = self.installed(tags["Variant"], tags.get("VariantOptions", ""))
        return tags if plays_alike(found, variant) else self.by_definition(variant)


def plays_alike(found: Variant | None, variant: Variant) -> bool:
    """Whether a record of `variant` means the same when it is read as `found`."""
    return found is not None and found == variant and found.notations[:1] == variant.notations[:1]


def _variant_or_cause(name: str, options: str, definition: str) -> Variant | str:
    try:
        return _load(name, options, definition)
    except VariantryError as error:
        return str(error).splitlines()[0]


def _load(name: str, options: str, definition: str) -> Variant:
    if definition:
        data = _object(definition, "VariantDefinition should be a definition as a JSON object")
        name = "".join(filter(str.isprintable, name.removesuffix(_EDITED)[:_MAX_NAME]))
        try:
            return variantry.restore(name or "custom", data)
        except variantry.DefinitionError as error:
            raise RecordError(f"VariantDefinition: {_first_problem(error)}") from None
    chosen = _object(options or "{}", 'VariantOptions should be a JSON object, such as {"size": 9}')
    names = variantry.names()  # any other spelling makes `load` read every variant's aliases
    try:
        return variantry.load(
            name.lower() if name not in names and name.lower() in names else name, **chosen
        )
    except variantry.DefinitionError as error:
        idle = [p.key[-1] for p in error.problems if say(p.message).code == "no_effect"]
        if (rest := {k: v for k, v in chosen.items() if k not in idle}) != chosen:
            return _load(name, json.dumps(rest), "")  # the game has been played without them
        if error.code != "no_such_variant":
            place = "VariantOptions" if chosen else "Variant"
            raise RecordError(f"{place}: {_first_problem(error)}") from None
        failed = (
            f'; the plugin "{each.name}" has failed to load' for each in plugins() if each.error
        )
        cause = f"no variant {quote(name)} is installed{''.join(failed)}"
        raise RecordError(f"{cause}; choose the variant that this game is played in") from None


def _first_problem(error: variantry.DefinitionError) -> str:
    """Without its line, which is not one of the record's."""
    return str(replace(error.problems[0], file="", line=None))


def _object(text: str, complaint: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise RecordError(complaint)
    return value
