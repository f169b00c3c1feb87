"""Functions, classes, hooks and roles, from their docstrings."""

import ast
import dataclasses
import re
from importlib import import_module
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
    *("Engine", "TurnPart", "Value"),
)


# Members of the classes that every program uses, which are listed on the page for plugins.
FOR_PLUGINS = {
    "Variant": """having hooks values royals facing turned forward initial reach lines rays
        can_capture may_appear expand imagine replay""",
    "Position": "permitted_moves trial repetition_key recall",
    "View": "parts_due placement find moves_from moves_of moves_like unchecked",
    "Move": "__init__ becoming changed",
    "Board": "join split step line",
    "Node": "force",
    "Message": "filled reading joining",
}
# Their docstrings name all that a caller may use.
WITHOUT_MEMBERS = ("Facts",)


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
    path = files(package) / f"{module}.py"
    path = path if path.is_file() else files(package) / module / "__init__.py"
    tree = ast.parse(path.read_text("utf-8"))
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
    return "".join(function(getattr(variantry, name)) for name in names)


def function(thing):
    node = source_of(thing)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return entry(call(node), ast.get_docstring(node))


def modules(*names):
    text = ""
    for module in map(import_module, names):
        things = [getattr(module, name) for name in module.__all__]
        things = [
            each for each in things if getattr(each, "__module__", "").startswith("variantry")
        ]
        summary = prose(module.__doc__.partition("\n\n")[0])
        text += f"\n### `{module.__name__}`\n\n{summary}\n\n"
        text += "".join(function(each) for each in things if not isinstance(each, type))
        for kind in (each for each in things if isinstance(each, type)):
            text += f"\n#### `{kind.__name__}`\n\n{one_class(kind)}"
    return text


def errors():
    kinds = [getattr(variantry, name) for name in variantry.__all__]
    kinds = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)]
    kinds.sort(key=lambda kind: [base.__name__ for base in reversed(kind.__mro__)])
    rows = [(f"`{k.__name__}`", f"`{k.__base__.__name__}`", prose(k)) for k in kinds]
    return table(["error", "base class", "meaning"], rows)


def classes(*names):
    return "".join(f"\n### {name}\n\n{one_class(getattr(variantry, name))}" for name in names)


def for_plugins():
    text = ""
    for name, wanted in FOR_PLUGINS.items():
        entries = members(source_of(getattr(variantry, name)))
        text += f"\n### More of {name}\n\n" + "".join(entries[each] for each in wanted.split())
    return text


def members(node):
    """The text for each documented member of a class, by its name."""
    found = {}
    for item, following in zip(node.body, [*node.body[1:], None], strict=True):
        if isinstance(item, ast.AnnAssign) and isinstance(following, ast.Expr):
            found[item.target.id] = entry(item.target.id, following.value.value)
        elif not isinstance(item, ast.FunctionDef):
            continue
        elif item.name == "__init__" and node.name in CONSTRUCTED:
            found[item.name] = f"`{call(item).replace('__init__', node.name)}`\n\n"
        elif item.name[0] != "_" and (about := ast.get_docstring(item)):
            found[item.name] = entry(call(item), about)
    return found


def one_class(kind):
    name, node = kind.__name__, source_of(kind)
    own = {} if name in WITHOUT_MEMBERS else members(node)
    for member in FOR_PLUGINS.get(name, "").split():
        del own[member]
    made, entries = own.pop("__init__", ""), "".join(own.values())
    is_made = name in CONSTRUCTED or kind.__module__.startswith("variantry_plugins")
    if dataclasses.is_dataclass(kind) and is_made and not made:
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


WRITERS = [classes, errors, for_plugins, functions, hooks, modules, refusals, roles]
