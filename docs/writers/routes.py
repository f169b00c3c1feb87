"""The service's routes, their JSON and the codes of refusals, from its OpenAPI document."""

import json
import re
from functools import cache
from tempfile import TemporaryDirectory

from variantry_apps.service.api.errors import documented_refusals
from variantry_apps.service.app import create_app
from variantry_apps.service.settings import Settings

from .markdown import entry, prose, table

FEWEST_KEYS_TO_SHARE = 8  # fewer are easier to read again than to look up


@cache
def openapi():
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return create_app(Settings(f"{folder}/unused.db", rate=1, workshop=False)).openapi()


def routes(tag=None):
    """The routes with that tag, or those that have none."""
    return "".join(
        entry(f"{method.upper()} {path}", operation["description"]) + details(operation)
        for path, operations in openapi()["paths"].items()
        for method, operation in operations.items()
        if operation.get("tags", [None]) == [tag]
    )


def details(operation):
    lines = [
        f"{each['in'].title()} `{each['name']}`: {type_if_given(each)}. "
        + meaning(each["schema"] | each)
        for each in operation.get("parameters", ())
        if each["in"] != "path"
    ]
    success = operation["responses"][min(operation["responses"])]
    bodies = [
        f"{label}: {type_if_given(content)}."
        for label, part in (("Body", operation.get("requestBody", {})), ("Answer", success))
        for content in part.get("content", {}).values()
        if content.get("schema")
    ]
    return "".join(f"  - {line.strip()}\n" for line in (*lines, " ".join(bodies)) if line)


def type_if_given(part):
    """OpenAPI's "or null" on a parameter or a body only means that it may be left out."""
    return type_of(part["schema"]).removesuffix(" or null")


def type_of(schema):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(type_of, choices))
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "prefixItems" in schema:
        return f"({', '.join(map(type_of, schema['prefixItems']))})"
    if isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
        text = type_of(inner)
        return f"{schema['type']} of " + (f"({text})" if " or " in text else text)
    return schema.get("type", "any")


def meaning(schema):
    facts = [prose(schema.get("description", ""))]
    if (default := schema.get("default")) and not isinstance(default, dict):
        facts.append(f"The default is `{json.dumps(default)}`.")
    if schema.get("maximum", 10**9) < 10**9:  # a larger one only keeps absurd numbers out
        facts.append(f"It is at most {schema['maximum']:,g}.")
    return " ".join(facts).strip()


def json_objects():
    schemas = openapi()["components"]["schemas"]
    return "".join(f"\n### {name}\n{one_object(each, schemas)}" for name, each in schemas.items())


def one_object(schema, schemas):
    about = [prose(each) for each in schema.get("description", "").split("\n\n") if each]
    if "properties" not in schema:
        return f"\n{' '.join(about)} It is {type_of(schema)}.\n"
    keys = schema["properties"]
    shared = {
        name: theirs
        for name, other in schemas.items()
        if len(theirs := other.get("properties", {})) >= FEWEST_KEYS_TO_SHARE
        and theirs != keys
        and all(keys.get(key) == value for key, value in theirs.items())
    }
    if shared:
        base = max(shared, key=lambda name: len(shared[name]))
        about.append(f"It has the keys of {type_of({'$ref': base})}, and these.")
        keys = {key: value for key, value in keys.items() if key not in shared[base]}
    rows = [
        (f"`{key}`" + "?" * (key not in schema.get("required", ())), type_of(each), meaning(each))
        for key, each in keys.items()
    ]
    return "".join(f"\n{each}\n" for each in about) + "\n" + table(["key", "type", "meaning"], rows)


def refusal_codes():
    rows = [
        (str(status), ", ".join(f"`{c}`" for c in re.findall(r"(\w+)[,.]", answer["description"])))
        for status, answer in documented_refusals().items()
    ]
    return table(["status", "`code`"], rows)


WRITERS = [json_objects, refusal_codes, routes]
