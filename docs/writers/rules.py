"""The bundled rules."""

import re
from functools import cache
from pathlib import Path
from typing import get_args, get_origin

import variantry
from variantry.loading.by_side import why_not_by_side
from variantry_plugins.support.phrases import series

from .definitions import model_rows
from .markdown import prose, table

RULES = Path(__file__).parents[1] / "reference" / "rules"
FAMILIES = sorted(RULES.glob("*.md"))


def bundled_rules():
    return next(p.rules for p in variantry.plugins() if p.distribution == "variantry")


def links(roles, word, but=None):
    """To the bundled rules that have one of the roles."""
    names = [n for n, kind in bundled_rules().items() if n != but and any(map(kind.is_a, roles))]
    return series([link_to(name) for name in sorted(names)], word) if names else ""


def link_to(rule):
    return f"[`{rule}`]({page_of(rule).name}#{rule})"


def page_of(rule):
    return next(page for page in FAMILIES if rule in rules_on(page))


@cache
def rules_on(page):
    return re.findall(r"generated: rule (\w+)", page.read_text("utf-8"))


def families(*names):
    rows = []
    for page in (RULES / f"{name}.md" for name in names):
        title = page.read_text("utf-8").partition("\n")[0].removeprefix("# ")
        rows.append((f"[{title}]({page.name})", ", ".join(map(link_to, rules_on(page)))))
    return table(["family", "rules"], rows)


def rule(name):
    found = bundled_rules()[name]
    text = prose(found)
    if found.requires:
        text += f" It needs {series([links([role], 'or') for role in found.requires], 'and')}."
    if others := links(found.conflicts, "or", but=name):
        text += f" It cannot be combined with {others}."
    rows = list(model_rows(found._model))
    text += f"\n\n{fits(found)}\n"
    return text + ("\n" + table(["option", "default", "meaning"], rows) if rows else "")


def fits(rule):
    fields = {field.alias or name: field for name, field in rule._model.model_fields.items()}
    differing = [
        f"`{key}`"
        for key, field in fields.items()
        if not why_not_by_side(rule, key) or is_by_side(field.annotation)
    ]
    if len(differing) == len(fields) > 1:
        differing = ["every option"]
    differing = ["`side`"] * (not why_not_by_side(rule, "side")) + differing
    sides = "2" if rule.max_sides == 2 else f"2 to {rule.max_sides}"
    boards = "any" if rule.any_board else "a whole rectangle of squares"
    return f"*Sides:* {sides}. *Board:* {boards}. *By side:* {', '.join(differing) or 'nothing'}."


def is_by_side(kind):
    """Whether the type is a `Zone` or a `PerSide`, or holds one."""
    is_table = get_origin(kind) is dict and get_args(kind)[0] == str | None
    return is_table or any(map(is_by_side, get_args(kind)))


WRITERS = [families, rule]
