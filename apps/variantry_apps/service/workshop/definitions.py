"""Definitions as text, with their problems."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import variantry
from variantry import Problem, Refused

from ..workers.jobs import Data


def source(name: str) -> str:
    for plugin in variantry.plugins():
        if name in plugin.variants:
            return _text(plugin.variants[name])
    with suppress(variantry.DefinitionError):
        if (variant := variantry.load(name)).name == name:  # one with a suffix has no file
            return variant.toml()
    raise Refused("no_such_variant", f"no variant {variantry.quote(name)}")


def problems(text: str) -> list[Data]:
    return _problem_views(variantry.check(text=text), "<text>")


def followed(path: Path) -> Data:
    """The file as it is now. `saved` is None if it has gone. The `rules` change with a parent."""
    found: Data = {"name": path.name, "text": "", "saved": None, "rules": None}
    found["problems"] = _problem_views(variantry.check(path), str(path))
    try:
        found |= {"saved": path.stat().st_mtime, "text": _text(path)}
        found["rules"] = resolved(path, {})
    except (OSError, variantry.VariantryError):
        pass  # the problems say why
    return found


def resolved(path: Path, options: Data) -> str:
    """A definition that needs no other file, with the options' values in their places."""
    return variantry.load(path, **options).toml()


def _problem_views(found: list[Problem], label: str) -> list[Data]:
    """Problems as the editor shows them. A problem in a parent has no line in this file."""
    views = []
    for problem in found:
        own = problem.file == label
        text = str(replace(problem, file="", line=None) if own else problem)
        views.append(
            {"line": problem.line if own else None, "text": text, "warning": problem.warning}
        )
    return views


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")
