"""What a value should have been, in the words of someone who writes TOML and not Python."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..errors import quote

KINDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text in quotes",
}
# By pydantic's names for its faults. The values in braces are those that it gives with each.
_WANTED = {
    "bool_type": KINDS["boolean"],
    "int_type": KINDS["integer"],
    "float_type": KINDS["number"],
    "finite_number": KINDS["number"],
    "string_type": KINDS["string"],
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "a list in [ ]"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "a table"),
    **dict.fromkeys(("literal_error", "enum"), "{expected}"),
    "greater_than": "more than {gt}",
    "greater_than_equal": "at least {ge}",
    "less_than": "less than {lt}",
    "less_than_equal": "at most {le}",
    "multiple_of": "a multiple of {multiple_of}",
    "string_pattern_mismatch": "text that fits the pattern {pattern}",
}
_LENGTHS = {"too_short", "too_long", "string_too_short", "string_too_long"}
_PYTHON_LITERAL = re.compile("'([^']*)'|True|False")


def shown(value: object) -> str:
    """The value as a definition would have it. A table or a long list is only called that."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        text = f"[{', '.join(map(shown, value[:20]))}]"
        return text if len(text) <= 40 and "a table" not in text else "a list"
    if isinstance(value, bool) or value is None:
        return json.dumps(value)
    return str(value) if hasattr(value, "isoformat") else quote(value)


def should_be(wanted: str, value: object) -> str:
    message = f"should be {wanted}, not {shown(value)}"
    if isinstance(value, dict) and "option" in value:
        return f'{message}; to use an option here, write {{ option = "NAME" }}'
    is_quoted = isinstance(value, str) and (
        (KINDS["boolean"] in wanted and value in ("true", "false"))
        or (wanted.endswith(" number") and re.fullmatch("-?[0-9]+", value))
    )
    return message + "; leave out the quotes" * bool(is_quoted)


def wanted_by(fault: Mapping[str, Any]) -> str | None:
    """For one of pydantic's faults, such words as "a whole number", if they can say it."""
    if (words := _WANTED.get(fault["type"])) is None:
        return None
    facts: dict[str, Any] = {
        name: int(value) if isinstance(value, float) and value.is_integer() else value
        for name, value in fault.get("ctx", {}).items()
    }
    if "expected" in facts:
        facts["expected"] = _PYTHON_LITERAL.sub(
            lambda found: found[0].lower() if found[1] is None else f'"{found[1]}"',
            facts["expected"],
        )
    return words.format(**facts)


def in_words(fault: Mapping[str, Any]) -> str:
    """For a fault of which `wanted_by` can say nothing."""
    kind, facts, value = fault["type"], fault.get("ctx", {}), fault["input"]
    if kind == "missing":
        return "this key is required"
    if kind in _LENGTHS:
        if (limit := facts.get("min_length")) == 1:
            return "should not be empty"
        bound, limit = ("at least", limit) if limit else ("at most", facts["max_length"])
        unit = "character" if kind.startswith("string") else "item"
        count = facts.get("actual_length") or len(value)
        return f"should have {bound} {limit} {unit}{'s' * (limit != 1)}, not {count}"
    if "error" in facts:  # a validator's own words
        return str(next(iter(getattr(facts["error"], "args", ())), "")) or "is not allowed"
    return f"cannot be {shown(value)}" if "url" in fault else str(fault["msg"])
