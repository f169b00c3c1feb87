"""Functions, classes, hooks and roles, from their docstrings."""

import ast
import dataclasses
import re
from importlib.resources import files
from pathlib import Path

import variantry
from variantry.extension import plugin_hooks, rule_hooks
from variantry_plugins import bot_hooks
from variantry_plugins import roles as all_roles

from .markdown import entry, prose, table
from .rules import links

CONSTRUCTED = (
    *("Analysis", "Clock", "Ending", "Match", "Move", "Outcome"),
    *("Effort", "Node", "Policy", "Ray", "Record", "Removal", "Stake", "Step"),
    *("TurnPart", "Value"),
)


def home_of(thing):
    """The module that defines it. Some classes give "variantry" as theirs, for pickles."""
    if thing.__module__ != "variantry":
        return thing.__module__
    imports = ast.walk(ast.parse(files("variantry").joinpath("__init__.py").read_text("utf-8")))
    imports = (node for node in imports if isinstance(node, ast.ImportFrom))
    return next(
        f"variantry.{n.module}" for n in imports if thing.__name__ in [a.name for a in n.names]
    )


def source_of(thing):
    """Its syntax tree. Compiled classes keep no docstrings, so this reads the source file."""
    package, _, module = home_of(thing).rpartition(".")
    tree = ast.parse(files(package).joinpath(f"{module}.py").read_text("utf-8"))
    node = next(node for node in tree.body if getattr(node, "name", "") == thing.__name__)
    if thing is variantry.Match:  # its base class has no entry of its own
        facts = source_of(thing.__base__).body
        node.body[1:1] = [item for item in facts if item.name != "__init__"]
    return node


def hooks(name):
    node = source_of(
        next(vars(m)[name] for m in (rule_hooks, plugin_hooks, bot_hooks) if name in vars(m))
    )
    specs = [item for item in node.body if isinstance(item, ast.FunctionDef)]
    entries = "".join(entry(call(spec), ast.get_docstring(spec)) for spec in specs)
    return f"{ast.get_docstring(node)}\n\n{entries}"


def functions(*names):
    text = ""
    for node in (source_of(getattr(variantry, name)) for name in names):
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        text += entry(call(node), ast.get_docstring(node))
    return text


def errors():
    kinds = [getattr(variantry, name) for name in variantry.__all__]
    kinds = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)]
    kinds.sort(key=lambda kind: [base.__name__ for base in reversed(kind.__mro__)])
    rows = [(f"`{k.__name__}`", f"`{k.__base__.__name__}`", prose(k)) for k in kinds]
    return table(["error", "base class", "meaning"], rows)


def classes(*names):
    return "".join(f"\n### {name}\n\n{one_class(name)}" for name in names)


def one_class(name):
    kind = getattr(variantry, name)
    node, entries, made = source_of(kind), "", ""
    for item, following in zip(node.body, [*node.body[1:], None], strict=True):
        if isinstance(item, ast.AnnAssign) and isinstance(following, ast.Expr):
            entries += entry(item.target.id, following.value.value)
        if not isinstance(item, ast.FunctionDef):
            continue
        if item.name == "__init__" and name in CONSTRUCTED:
            made = f"`{call(item).replace('__init__', name)}`\n\n"
        elif not item.name.startswith("_") and "overload" not in map(
            ast.unparse, item.decorator_list
        ):
            entries += entry(call(item), ast.get_docstring(item))
    if dataclasses.is_dataclass(kind) and name in CONSTRUCTED and not made:
        fields = [ast.unparse(item) for item in node.body if isinstance(item, ast.AnnAssign)]
        fields = ["*"] * kind.__dataclass_fields__[fields[0].split(":")[0]].kw_only + fields
        fields = [re.sub(r"field\(default(=(\w+))?.*", lambda m: m[2] or "...", f) for f in fields]
        made = f"`{name}({', '.join(fields).replace('_: KW_ONLY', '*')})`\n\n"
    about = "\n\n".join(map(prose, ast.get_docstring(node).split("\n\n")))
    if kind.__base__.__name__ in variantry.__all__:
        about += f" It also has everything that a `{kind.__base__.__name__}` has."
    return f"{made}{about}\n" + (f"\n{entries}" if entries else "")


def roles(module):
    kinds = [
        kind for name, kind in vars(getattr(all_roles, module)).items() if name in all_roles.__all__
    ]
    return "".join(f"\n### {kind.__name__}\n\n{one_role(kind)}" for kind in kinds)


def one_role(kind):
    node, entries = source_of(kind), ""
    for item, following in zip(node.body, [*node.body[1:], None], strict=True):
        if isinstance(item, ast.AnnAssign) and isinstance(following, ast.Expr):
            entries += entry(
                ast.unparse(item), "*Required.* " * (not item.value) + following.value.value
            )
        elif isinstance(item, ast.FunctionDef) and (about := ast.get_docstring(item)):
            entries += entry(
                call(item),
                "*Required.* " * (item.name in getattr(kind, "__abstractmethods__", ())) + about,
            )
    about = "\n\n".join(map(prose, ast.get_docstring(node).split("\n\n")))
    for base in (base.__name__ for base in kind.__bases__ if base.__name__ in all_roles.__all__):
        about += f" It is a kind of [`{base}`](#{base.lower()})." * (f"`{base}`" not in about)
    if rules := links([kind], "and"):
        about += f"\n\n*Bundled:* {rules}."
    return f"{about}\n" + (f"\n{entries}" if entries else "")


def call(node):
    if any(getattr(decorator, "id", "") == "property" for decorator in node.decorator_list):
        return f"{node.name}: {ast.unparse(node.returns)}"
    node.args.args = [
        argument for argument in node.args.args if argument.arg not in ("self", "cls")
    ]
    returns = "" if ast.unparse(node.returns) == "None" else f" -> {ast.unparse(node.returns)}"
    return re.sub(
        r"'([A-Z][^']+|list\[[^']+)'", r"\1", f"{node.name}({ast.unparse(node.args)}){returns}"
    )


def refusals():
    """Each code that is given to `because`, with one of its texts."""
    found, root = {}, Path(__file__).parents[2]
    for path in (
        p for top in ("core", "plugins", "apps") for p in sorted((root / top).rglob("*.py"))
    ):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "because":
                code, text = (getattr(each, "value", None) for each in node.args[:2])
                if isinstance(code, str) and isinstance(text, str):
                    found.setdefault(code, text)
    return table(["`reason`", "example"], [(f"`{c}`", text) for c, text in sorted(found.items())])


WRITERS = [classes, errors, functions, hooks, refusals, roles]
