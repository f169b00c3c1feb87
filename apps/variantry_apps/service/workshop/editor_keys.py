"""The schema of a definition as a plain tree of keys. See `Key` in static/types.d.ts."""

import re
from collections.abc import Iterator

import variantry

from ..workers.jobs import Data

_DEEPEST = 8  # a plugin's options may hold tables of their own kind, without end
_LINK = re.compile(r"\[([^]]+)\]\([\w-]+\.md[^)]*\)")  # to a page of the manual


def key_tree() -> Data:
    schema = variantry.schema()
    return _key(schema, schema["$defs"])


def _key(schema: Data, tables: Data, depth: int = 0) -> Data:
    key: Data = {"about": "", "types": [], "values": [], "keys": {}}
    for form in _forms(schema, tables) if depth < _DEEPEST else ():
        key["about"] = key["about"] or _LINK.sub(r"\1", form.get("description", ""))
        key["types"] += [form["type"]] if "type" in form else []
        key["values"] += [*form.get("enum", ()), *form.get("examples", ())]
        key["values"] += [True, False] if form.get("type") == "boolean" else []
        key["keys"] |= {
            name: _key(each, tables, depth + 1) for name, each in form.get("properties", {}).items()
        }
        if "default" in form:
            key.setdefault("default", form["default"])
        if form.get("$comment", "").startswith("required"):
            key["is_required"] = True
        if form.get("format") == "condition":
            key["is_condition"] = True
        if isinstance(each := form.get("additionalProperties"), dict):
            key.setdefault("each", _key(each, tables, depth + 1))
    for name in ("types", "values"):
        key[name] = list(dict.fromkeys(key[name]))
    return key


def _forms(schema: Data, tables: Data) -> Iterator[Data]:
    """The schema and its alternatives. A list counts as its items too, as it does for the cursor.

    Nearly any value may be a reference to an option, a table by side, or false to remove it. Those
    forms are left out, since they would hide what is special about the key.
    """
    if schema.get("minProperties") == 2 or schema.get("const") is False:
        return
    yield schema
    name = schema.get("$ref", "").rpartition("/")[2]
    inner = [None if name == "Reference" else tables.get(name), schema.get("items")]
    for form in filter(None, (*inner, *schema.get("anyOf", ()))):
        yield from _forms(form, tables)
