"""`variantry check`: the problems in a definition."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

import variantry
from variantry import Problem

from ..support.move_cost import cost_in_words
from .arguments import AsJson, Plugins, source_of


def check(
    sources: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files or names.")],
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Report every problem in definitions, and run their tests."""
    problems: list[Problem] = []
    for name in sources:
        found = variantry.check(source_of(name))
        problems += found
        if not as_json:
            print(*map(_with_pointer, found), f"{name}: {_summary(found)}", sep="\n", flush=True)
            if all(problem.warning for problem in found):
                _report_cost(name)
    if as_json:
        print(json.dumps([vars(problem) for problem in problems], indent=2))
    raise typer.Exit(any(strict or not problem.warning for problem in problems))


def _report_cost(name: str) -> None:
    """It differs from run to run, so it stays out of the standard output."""
    variant = variantry.load(source_of(name))
    if not variant.disabled:
        print(f"{name}: {cost_in_words(variant)}", file=sys.stderr)


def _with_pointer(problem: Problem) -> str:
    if not (problem.line and problem.column and Path(problem.file).is_file()):
        return str(problem)
    lines = Path(problem.file).read_text("utf-8-sig").split("\n")
    start = max(0, problem.column - 70)
    shown = "".join(c if c.isprintable() else " " for c in lines[problem.line - 1][start:][:90])
    return f"{problem}\n    {shown}\n    {' ' * cell_len(shown[: problem.column - 1 - start])}^"


def _summary(problems: list[Problem]) -> str:
    warnings = sum(problem.warning for problem in problems)
    counts = {"error": len(problems) - warnings, "warning": warnings}
    return ", ".join(f"{n} {what}{'s' * (n > 1)}" for what, n in counts.items() if n) or "ok"
