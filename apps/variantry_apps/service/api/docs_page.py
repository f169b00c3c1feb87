"""`/docs`: the OpenAPI document as a plain page, which has no script and loads nothing."""

import json
import re
from html import escape
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

routes = APIRouter(include_in_schema=False)
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>variantry over HTTP</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui; overflow-wrap: anywhere }
  body { max-width: 50em; margin: auto; padding: 1em }
  summary { padding: 0.3em 0; cursor: pointer }
  details[open], section { margin-bottom: 1.5em }
</style>
<h1>variantry over HTTP</h1>
<p>Programs can read all this, with the limits of each value, in
<a href="openapi.json">openapi.json</a>. A seat's token or the operator's key goes in the header
<code>Authorization: Bearer TOKEN</code>.</p>
"""
Data = dict[str, Any]


@routes.get("/docs")
def page(request: Request) -> Response:
    document = request.app.openapi()
    operations = [
        _operation(f"{method.upper()} {path}", operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    schemas = [_schema(*each) for each in document["components"]["schemas"].items()]
    parts = [_HEAD, "<h2>Routes</h2>", *operations, "<h2>Requests and answers</h2>", *schemas]
    return HTMLResponse("\n".join(parts), headers={"Content-Security-Policy": _POLICY})


def _operation(route: str, operation: Data) -> str:
    rows = [
        _row(f"{each['name']} (in the {each['in']})", each["schema"], each.get("required", False))
        for each in operation.get("parameters", ())
    ]
    bodies = {"body": operation["requestBody"]} if "requestBody" in operation else {}
    for name, body in (bodies | operation["responses"]).items():
        forms = [each["schema"] for each in body.get("content", {}).values() if each.get("schema")]
        rows.append(_row(name, body | {"anyOf": forms}, body.get("required", False)))
    title = f"<summary><code>{escape(route)}</code> {escape(operation['summary'])}</summary>"
    return f"<details>{title}<p>{_words(operation)}</p><dl>{''.join(rows)}</dl></details>"


def _schema(name: str, schema: Data) -> str:
    keys, required = schema.get("properties", {}), schema.get("required", ())
    rows = "".join(_row(key, value, key in required) for key, value in keys.items())
    about = f"<p>{_words(schema)}</p><dl>{rows}</dl>" if keys else _row(name, schema, False)
    return f'<section id="{escape(name)}"><h3>{escape(name)}</h3>{about}</section>'


def _row(name: str, schema: Data, is_required: bool) -> str:
    default = f"by default {escape(json.dumps(schema['default']))}" if "default" in schema else ""
    notes = ", ".join(filter(None, [_kind(schema), "required" if is_required else default]))
    return f"<dt><b>{escape(name)}</b> {notes}</dt><dd>{_words(schema)}</dd>"


def _kind(schema: Data) -> str:
    if name := escape(schema.get("$ref", "").rpartition("/")[2]):
        return f'<a href="#{name}">{name}</a>'
    if "enum" in schema:
        return escape(" or ".join(map(json.dumps, schema["enum"])))
    if (choices := schema.get("anyOf", schema.get("oneOf"))) is not None:
        return " or ".join(map(_kind, choices))
    inner, kind = schema.get("items", schema.get("additionalProperties")), schema.get("type", "any")
    return escape(kind) + (f" of ({_kind(inner)})" if isinstance(inner, dict) else "")


def _words(about: Data) -> str:
    text = escape(about.get("description", "")).replace("\n\n", "<br><br>")
    return re.sub("`([^`]+)`", r"<code>\1</code>", text)
