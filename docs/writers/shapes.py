"""The shapes that a rule can draw, from their docstrings."""

from dataclasses import MISSING, fields
from typing import get_args

from variantry_plugins.shapes import Shape

from .markdown import entry


def shapes():
    return "".join(entry(call(kind), kind.__doc__) for kind in get_args(Shape))


def call(kind):
    names = (f.name if f.default is MISSING else f"{f.name}={f.default!r}" for f in fields(kind))
    return f"{kind.__name__}({', '.join(names)})"


WRITERS = [shapes]
