"""The JSON Schema of a definition file, with the installed rules in it."""

import inspect
from typing import Any

from pydantic.json_schema import models_json_schema

from ..definitions.fields import Options
from ..definitions.tables import BoardTable, Display, Header, Kind, SidesTable, ZoneTable
from ..extension.registry import registry
from ..game.rule import Rule
from .by_side import why_not_by_side
from .options import Option, Reference

Schema = dict[str, Any]
_SWITCH: Schema = {"type": "boolean"}
_SIDE: Schema = {
    "anyOf": [
        {"type": "string"},
        {"type": "array", "items": {"type": "string"}, "minItems": 1},
        {"$ref": "#/$defs/Reference"},
    ],
    "description": "The side that the rule applies to, or a list of sides. By default it is all.",
}
_REMOVAL: Schema = {"const": False, "description": "Removes the inherited entry."}


def schema() -> Schema:
    """The JSON Schema of a definition, for editors. It covers the installed rules. It requires no
    key, since any key may come from a parent.
    """
    rules = registry().rules
    models: list[type[Options]] = [
        Header,
        SidesTable,
        BoardTable,
        Display,
        Kind,
        ZoneTable,
        Option,
        Reference,
    ]
    models += [rule._model for rule in rules.values()]
    links, whole = models_json_schema([(model, "validation") for model in dict.fromkeys(models)])
    link = {model: target for (model, _), target in links.items()}
    tables = whole["$defs"]

    def keys(model: type[Options]) -> Schema:
        found: Schema = tables[link[model]["$ref"].rpartition("/")[2]]["properties"]
        return found

    def table_of(entry: Schema, about: str) -> Schema:
        return {"type": "object", "additionalProperties": entry, "description": about}

    for name, table in tables.items():
        for key in table.pop("required", ()):
            table["properties"][key]["$comment"] = "required, unless a parent gives it"
        for key, field in table.get("properties", {}).items():
            field = _without_null(field)
            if name not in ("Header", "Reference", "Test", "Expected") or key == "start":
                field = _with_other_form(field, link[Reference])
            table["properties"][key] = field
    tables["Reference"]["required"] = ["option"]
    for name, rule in rules.items():
        tables[f"rule.{name}"] = {
            "type": "object",
            "description": inspect.cleandoc(rule.__doc__ or name),
            "properties": {"use": {"const": name}, **_by_side(rule, keys(rule._model))},
            "additionalProperties": False,
        }
    used = [{"$ref": f"#/$defs/rule.{name}"} for name in rules]
    renamed = {
        "not": {"const": True},
        "required": ["use"],
        "properties": {"use": {"enum": list(rules), "description": "The rule to use."}},
        "allOf": [
            {
                "if": {
                    "type": "object",
                    "required": ["use"],
                    "properties": {"use": {"const": name}},
                },
                "then": ref,
            }
            for name, ref in zip(rules, used, strict=True)
        ],
    }
    parent = {"type": "string", "examples": sorted(registry().variants)}
    top = keys(Header) | keys(SidesTable)
    top["extends"]["anyOf"] = [parent, {"type": "array", "items": parent}]
    top |= {
        "board": link[BoardTable] | {"description": "The board's size and names."},
        "display": link[Display] | {"description": "How to draw the board."},
        "options": table_of(link[Option], "What the caller may choose, by name."),
        "zones": table_of(
            {"anyOf": [keys(ZoneTable)["cells"], _REMOVAL]}, "Sets of cells, by name."
        ),
        "pieces": table_of({"anyOf": [link[Kind], _REMOVAL]}, "The kinds of piece, by name."),
        "rules": table_of(
            {
                "if": {"type": "object", "required": ["option"]},
                "then": link[Reference],
                "else": renamed,
            },
            "The rules, each true, false or a table of its options.",
        ),
    }
    top["rules"]["properties"] = {
        name: {
            "anyOf": [ref, _SWITCH, link[Reference]],
            "description": tables[f"rule.{name}"]["description"],
        }
        for name, ref in zip(rules, used, strict=True)
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "variantry definition",
        "type": "object",
        "properties": top,
        "additionalProperties": False,
        "$defs": tables,
    }


def _by_side(rule: type[Rule[Any]], options: Schema) -> Schema:
    """The rule's options, with `side` and the tables by side that it allows."""
    found: Schema = {} if why_not_by_side(rule, "side") else {"side": _SIDE}
    for key, field in options.items():
        table = {"type": "object", "minProperties": 2, "additionalProperties": field}
        found[key] = field if why_not_by_side(rule, key) else _with_other_form(field, table)
    return found


def _with_other_form(field: Schema, other: Schema) -> Schema:
    notes: Schema = {note: field[note] for note in ("description", "default") if note in field}
    return {"anyOf": [{k: v for k, v in field.items() if k not in notes}, other], **notes}


def _without_null(field: Schema) -> Schema:
    """TOML has no null: a key is left out instead."""
    field = {k: v for k, v in field.items() if k != "title" and (k, v) != ("default", None)}
    if "anyOf" in field:
        field["anyOf"] = [option for option in field["anyOf"] if option != {"type": "null"}]
    return field
