"""Everything that we promise to keep, a line each.

To record more: python tests/compatibility/surface.py
That only adds lines. To take a promise back, delete its line yourself, and give the upgrade step.
"""

import ast
import importlib
import json
import re
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import variantry
from variantry.extension.plugin_hooks import PluginHooks
from variantry.extension.rule_hooks import RuleHooks
from variantry_apps.cli.app import app_with
from variantry_apps.service.api.errors import STATUS
from variantry_apps.service.app import create_app
from variantry_apps.service.settings import Settings
from variantry_plugins import roles, views
from variantry_plugins.bot_hooks import BotHooks
from variantry_plugins.conditions import vocabulary
from variantry_plugins.conditions.terms import terms_of

RECORDED = Path(__file__).parent / "released" / "surface.txt"
HELPERS = "bots conditions diagrams environments fairy go recipes roles shapes solver views".split()
MODULES = ["variantry", "variantry.testing", *(f"variantry_plugins.{name}" for name in HELPERS)]
MODULES.append("variantry_apps.playtest")
# Callers make these. Any other class is only handed to them, so its constructor is ours.
MADE = """Analysis Clock Effort Ending Match Move Node Notation Outcome Policy Ray Record RecordError
Removal Stake Step TurnPart Value""".split()
# The manual shows only these of their members.
ONLY = {"Facts": ["move", "side", "variant", "view"]}
# Callers meet these without importing them.
MET = {
    "variantry.definitions.tables": ["Display", "Kind", "Way"],
    "variantry.extension.registry": ["Plugin"],
}


HOMES = {
    alias.name: f"variantry.{node.module}"
    for node in ast.walk(ast.parse(files("variantry").joinpath("__init__.py").read_text("utf-8")))
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


def definition_of(module, name):
    """From the source, since compiled classes have no signatures."""
    package, _, own = module.rpartition(".")
    path = files(package) / f"{own}.py"
    path = path if path.is_file() else files(module) / "__init__.py"
    tree = ast.parse(path.read_text("utf-8"))
    return next((node for node in tree.body if getattr(node, "name", "") == name), None)


def call(node):
    if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
        return node.name
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return f"{node.name}({ast.unparse(node.args).removeprefix('self').removeprefix(', ')})"


def members(node):
    for item in node.body:
        if isinstance(item, ast.FunctionDef):
            if item.name == "__init__":
                stored = (n for n in ast.walk(item) if isinstance(getattr(n, "ctx", 0), ast.Store))
                yield from (
                    n.attr
                    for n in stored
                    if ast.unparse(n).startswith("self.") and hasattr(n, "attr")
                )
            else:
                yield call(item)
        elif isinstance(item, ast.AnnAssign | ast.Assign):
            yield ast.unparse(item.target if isinstance(item, ast.AnnAssign) else item.targets[0])


def constructor(node):
    for item in node.body:
        if getattr(item, "name", "") == "__init__":
            return call(item).removeprefix("__init__")
    fields = [item for item in node.body if isinstance(item, ast.AnnAssign)]
    words = [f.target.id + (f"={ast.unparse(f.value)}" if f.value else "") for f in fields]
    words = ["_"] * ("kw_only" in ast.unparse(node.decorator_list[0])) + words
    return re.sub(r"\b_\b", "*", f"({', '.join(words)})")


def python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            home = getattr(thing, "__module__", "")
            home = HOMES[name] if home == "variantry" else home  # renamed for pickles
            node = definition_of(home, name) if home.startswith("variantry") else None
            yield f"{module.__name__}.{call(node)}" if isinstance(node, ast.FunctionDef) else full
            if isinstance(node, ast.ClassDef):
                own = [m for m in members(node) if not m.startswith(("_", "model_"))]
                yield from (f"{full}.{m}" for m in own if m in ONLY.get(name, own))
                yield from [full + constructor(node)] if name in MADE else []
                bases = (base.__name__ for base in thing.__bases__)
                yield from (f"{full} is a {base}" for base in bases if base in variantry.__all__)
    facts = members(definition_of("variantry.matches.facts", "MatchFacts"))
    yield from (f"variantry.Match.{m}" for m in facts if m[0] != "_")
    for home, names in MET.items():
        for name in names:
            yield from (f"{name}.{m}" for m in members(definition_of(home, name)) if m[0] != "_")
    for hooks in (PluginHooks, BotHooks, *RuleHooks.__bases__):
        yield from (
            f"hook {hook}" for hook in members(definition_of(hooks.__module__, hooks.__name__))
        )


def keys(label, schema):
    """Each model in a JSON Schema, with each of its keys."""
    for name, model in schema.items():
        yield from (f"{label} {name}.{key}" for key in model.get("properties", ()))


def data():
    bundle = next(plugin for plugin in variantry.plugins() if plugin.distribution == "variantry")
    for kind in ("rules", "notations", "formats", "players", "variants"):
        yield from (f"{kind[:-1]} {name}" for name in getattr(bundle, kind))
    for name in bundle.variants:
        variant = variantry.load(name)
        tables = variant.definition()
        # What a child's file and a client refer to by name.
        for key in ("aliases", "options", "zones"):
            yield from (f"variant {name} {key}: {each}" for each in tables.get(key, ()))
        for key in ("notations", "pieces", "sides"):  # to add to these would change the game
            yield f"variant {name} {key}: {', '.join(tables.get(key, ()))}".rstrip()
        yield from () if variant.disabled else (f"info {key}" for key in variant.start(0).info())
    ending = (rule for rule in bundle.rules.values() if rule.is_a(roles.Ends))
    yield from (f"reason {r}" for rule in ending for r in (rule.reason, *rule.other_reasons) if r)
    yield from (f"term {each.name}" for each in terms_of(vocabulary))
    yield from toml_keys(variantry.schema(), "", bundle.rules)
    chess = views.variant_view(variantry.load("chess"))
    parts = {"": chess, "pieces.": chess["pieces"][0], "rules.": chess["rules"][0]}
    parts |= {f"{key}.": chess[key] for key in ("board", "play", "bot", "analysis")}
    yield from (f"json variant.{path}{key}" for path, part in parts.items() for key in part)


IN_THE_CORE = ("game/judging", "model/move", "records/record")


def words():
    """The texts that callers compare with: outcomes' reasons and moves' tags."""
    rules = files("variantry_plugins.rules").iterdir()
    core = [files("variantry") / f"{name}.py" for name in IN_THE_CORE]
    core += [*files("variantry_plugins.roles").iterdir(), files("variantry") / "model/move.py"]
    core += files("variantry.matches.actions").iterdir()
    for path in (path for path in (*rules, *core) if path.name.endswith(".py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Outcome":
                reason = node.args[1]
                if isinstance(reason, ast.Constant) or ast.unparse(reason) == "self.name":
                    yield f"reason {reason.value if isinstance(reason, ast.Constant) else path.name[:-3]}"
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("ending_for", "leave"):
                reason = node.args[3]
                yield f"reason {reason.value if isinstance(reason, ast.Constant) else path.name[:-3]}"
            if isinstance(node, ast.Assign) and "reason" in map(ast.unparse, node.targets):
                is_word = (
                    isinstance(node.value, ast.Constant) and str(node.value.value).isidentifier()
                )
                yield from [f"reason {node.value.value}"] if is_word else []
            if isinstance(node, ast.keyword) and node.arg == "tag":
                yield from (
                    [f"tag {node.value.value}"] if isinstance(node.value, ast.Constant) else []
                )
            if isinstance(node, ast.Constant) and str(node.value).startswith("castle_"):
                yield f"tag {node.value}"


def refusals():
    """The codes of the reasons why something is refused."""
    for package in ("variantry", "variantry_plugins", "variantry_apps"):
        for path in Path(str(files(package))).rglob("*.py"):
            for code in re.findall(r'\bbecause\(\s*"(\w+)"', path.read_text("utf-8")):
                yield f"refusal {code}"


def toml_keys(node, path, rules, root=None, seen=()):
    root = root or node
    if reference := node.get("$ref"):
        if reference not in seen:
            target = root["$defs"][reference.split("/")[-1]]
            yield from toml_keys(target, path, rules, root, (*seen, reference))
        return
    for choice in node.get("enum", ()):
        yield f"toml {path[:-1]} = {choice}"
    for key, inner in node.get("properties", {}).items():
        if "option" in node["properties"]:  # a reference, which can stand anywhere
            yield f"toml reference {key}"
        elif key == "use":
            yield "toml rules.*.use"
        elif path != "rules." or key in rules:
            # A default is part of every stored definition that leaves the key out.
            default = f" (by default {json.dumps(inner['default'])})" if "default" in inner else ""
            yield f"toml {path}{key}{default}"
            yield from toml_keys(inner, f"{path}{key}.", rules, root, seen)
    for inner in node.get("anyOf", ()):
        yield from toml_keys(inner, path, rules, root, seen)
    for inner in (node.get("items"), node.get("additionalProperties")):
        if isinstance(inner, dict) and path != "rules.":
            yield from toml_keys(inner, f"{path}*.", rules, root, seen)


def commands(command, words="variantry"):
    yield words
    for parameter in command.params:
        names = [
            f"<{name}>" if name[0] != "-" else name
            for name in parameter.opts + parameter.secondary_opts
        ]
        yield from (f"{words} {name}" for name in names)
        yield from [f"environment {parameter.envvar}"] if parameter.envvar else []
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def service():
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        api = create_app(Settings(f"{folder}/unused.db", 1)).openapi()
    for path, verbs in api["paths"].items():
        for verb, route in verbs.items():
            yield f"{verb.upper()} {path} {min(route['responses'])}"
            extras = (p for p in route.get("parameters", ()) if p["in"] != "path")
            yield from (f"{verb.upper()} {path} {p['in']} {p['name']}" for p in extras)
    yield from keys("json", api["components"]["schemas"])
    yield from (f"refusal {code} {status}" for code, status in STATUS.items())


def surface():
    return {
        *python(),
        *data(),
        *words(),
        *refusals(),
        *commands(typer.main.get_command(app_with())),
        *service(),
    }


if __name__ == "__main__":
    lines = {*RECORDED.read_text("utf-8").splitlines(), *surface()}
    RECORDED.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
