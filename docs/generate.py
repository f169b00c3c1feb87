"""Rewrites the generated parts of the reference pages: python docs/generate.py"""

import ast
import dataclasses
import inspect
import json
import re
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

import variantry
from variantry.definitions import tables as definition
from variantry.game import move_text as reading
from variantry.loading import options
from variantry.loading import sources as loading
from variantry.loading import validation as blueprint
from variantry.model import betza, fen
from variantry.movement import compiler as tracing
from variantry_plugins.fairy import options as catalogue
from variantry_plugins.support.phrases import series
from variantry_plugins.views import piece_text

PAGES = sorted(Path(__file__).parent.glob("*.md"))
PART = re.compile(r"(<!-- generated: (\w+)(.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def prose(thing):
    return " ".join((thing if isinstance(thing, str) else thing.__doc__ or "").split())


def model_rows(model, prefix=""):
    for name, field in model.model_fields.items():
        if field.description is None:
            continue
        default = "required" if field.is_required() else f"`{json.dumps(field.default)}`"
        choices = [a for a in get_args(field.annotation) if isinstance(a, str)]
        about = field.description + (
            f" One of {', '.join(f'`{c}`' for c in choices)}." if choices else ""
        )
        key = prefix + (field.alias or name)
        yield f"`{key}`", "" if field.default in (None, [], {}, "") else default, about
        for inner in get_args(field.annotation):
            if (
                isinstance(inner, type)
                and issubclass(inner, BaseModel)
                and type(None) in get_args(field.annotation)
            ):
                yield from model_rows(inner, f"{key}.")


def keys(*names):
    models = [getattr(definition, name, None) or getattr(options, name) for name in names]
    return table(["key", "default", "meaning"], [row for m in models for row in model_rows(m)])


def rule(name):
    found = next(plugin.rules[name] for plugin in variantry.plugins() if name in plugin.rules)
    text = prose(found)
    for words, others in (
        ("It needs", found.requires),
        ("It cannot be combined with", set(found.conflicts) - {name}),
    ):
        if names := [f"[`{other}`](#{other})" for other in sorted(others)]:
            text += f" {words} {series(names, 'and' if others is found.requires else 'or')}."
    rows = list(model_rows(found._model))
    return f"{text}\n" + ("\n" + table(["option", "default", "meaning"], rows) if rows else "")


def atoms():
    rows = []
    for atom in betza._ATOMS:
        variant = variantry.loads(f'extends = "chess"\npieces.queen.moves = "{atom}"')
        rows.append(
            (
                f"`{atom}`",
                piece_text.in_words(variant, "queen").removeprefix("It moves or captures "),
            )
        )
    return table(["atom", "it goes"], rows)


def examples(*texts):
    rows = []
    for text in texts:
        rules = "rules = { screens = true, bent = true }"
        variant = variantry.loads(f'extends = "chess"\npieces.queen.moves = "{text}"\n{rules}')
        rows.append((f"`{text}`", piece_text.in_words(variant, "queen")))
    return table(["moves", "meaning"], rows)


def hook_table(name):
    specs = [n for n in dict(class_nodes())[name].body if isinstance(n, ast.FunctionDef)]
    return table(
        ["hook", "when and what"], [(f"`{call(n)}`", prose(ast.get_docstring(n))) for n in specs]
    )


def functions(*names):
    rows = []
    for function in (getattr(variantry, name) for name in names):
        (node,) = ast.parse(inspect.getsource(function)).body
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        rows.append((f"`{call(node)}`", prose(function)))
    return table(["function", "gives or does"], rows)


def errors():
    kinds = [getattr(variantry, name) for name in variantry.__all__]
    kinds = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)]
    kinds.sort(key=lambda kind: [base.__name__ for base in reversed(kind.__mro__)])
    rows = [(f"`{k.__name__}`", f"`{k.__base__.__name__}`", prose(k)) for k in kinds]
    return table(["error", "base", "when"], rows)


def class_nodes():
    """From the source, since compiled classes keep no docstrings."""
    for path in Path(variantry.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            # Two modules may each have a class of one name, and only one is exported.
            exported = getattr(variantry, getattr(node, "name", ""), None)
            home = getattr(
                exported,
                "__module__",
                f"variantry.{path.parent.name}.{path.stem}".replace("y.variantry", "y"),
            )
            if isinstance(
                node, ast.ClassDef
            ) and home == f"variantry.{path.parent.name}.{path.stem}".replace("y.variantry", "y"):
                yield node.name, node


def classes(*names):
    nodes = dict(class_nodes())
    text = ""
    for name in names:
        node, rows, made = nodes[name], [], ""
        bases = [base.id for base in node.bases if getattr(base, "id", "") in nodes]
        for item, following in zip(node.body, [*node.body[1:], None], strict=True):
            if isinstance(item, ast.AnnAssign) and isinstance(following, ast.Expr):
                rows.append((f"`{item.target.id}`", prose(following.value.value)))
            if not isinstance(item, ast.FunctionDef):
                continue
            if item.name == "__init__" and name in CONSTRUCTED:
                made = f"`{call(item).replace('__init__', name)}`\n\n"
            elif not item.name.startswith("_"):
                rows.append((f"`{call(item)}`", prose(ast.get_docstring(item))))
        if dataclasses.is_dataclass(kind := getattr(variantry, name)) and name in CONSTRUCTED:
            fields = [ast.unparse(item) for item in node.body if isinstance(item, ast.AnnAssign)]
            fields = ["*"] * kind.__dataclass_fields__[fields[0].split(":")[0]].kw_only + fields
            fields = [
                re.sub(r"field\(default(=(\w+))?.*", lambda m: m[2] or "...", f) for f in fields
            ]
            made = f"`{kind.__name__}({', '.join(fields).replace('_: KW_ONLY', '*')})`\n\n"
        inherits = f" It has all that a `{bases[0]}` has." if bases else ""
        text += f"\n### {name}\n\n{made}{prose(ast.get_docstring(node))}{inherits}\n"
        text += "\n" + table(["", ""], rows) if rows else ""
    return text


def call(node):
    if any(getattr(decorator, "id", "") == "property" for decorator in node.decorator_list):
        return f"{node.name}: {ast.unparse(node.returns)}"
    node.args.args = [argument for argument in node.args.args if argument.arg != "self"]
    returns = "" if ast.unparse(node.returns) == "None" else f" -> {ast.unparse(node.returns)}"
    return re.sub(
        r"'([A-Z][^']+)'|judging\.", r"\1", f"{node.name}({ast.unparse(node.args)}){returns}"
    )


def limits():
    return table(
        ["what", "at most"],
        [
            (what, f"{limit:,}")
            for what, limit in {
                "bytes in a file": loading.MAX_BYTES,
                "levels of nesting": loading.MAX_NESTING,
                "files in a variant, its ancestors included": loading.MAX_FILES,
                "files or ranks": definition.MAX_SIZE,
                "pieces": blueprint.MAX_PIECES,
                "rules": blueprint.MAX_RULES,
                "zones": blueprint.MAX_ZONES,
                "options": options.MAX_OPTIONS,
                "characters in a Betza text": definition.MAX_BETZA,
                "compiled steps: one side's moves from every cell": tracing.MAX_STEPS,
                "a count in `perft`": definition.MAX_PERFT,
                "characters in a FEN": fen.MAX_LENGTH,
                "characters in a move": reading.MAX_LENGTH,
            }.items()
        ],
    )


def fairy_options():
    groups = {}
    for name, option in catalogue.OPTIONS.items():
        groups.setdefault(option.becomes, []).append(f"`{name}`{'†' * option.sided}")
    groups["**not read**: a section that changes one is skipped"] = groups.pop("")
    groups["other spellings of the above"] = [f"`{name}`" for name in catalogue.ALIASES]
    groups["nothing: they do not change the rules"] = [f"`{name}`" for name in catalogue.IGNORED]
    return table(
        ["options", "become"], [(", ".join(names), what) for what, names in groups.items()]
    )


CONSTRUCTED = (
    *("Analysis", "Clock", "Ending", "Match", "Move", "Outcome"),
    *("Node", "Ray", "Record", "Removal", "Stake", "Step"),
)
WRITERS = {
    f.__name__: f
    for f in (
        atoms,
        classes,
        errors,
        examples,
        fairy_options,
        functions,
        hook_table,
        keys,
        limits,
        rule,
    )
}


def generated(page):
    def rewrite(part):
        return part[1] + WRITERS[part[2]](*part[3].split()) + part[4]

    return PART.sub(rewrite, page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(generated(page), "utf-8")
