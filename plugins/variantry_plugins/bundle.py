"""The entry point through which the bundled rules, notations and variants are found."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from variantry import Notation, Player, Position, RecordFormat, Rule, hookimpl

from . import bots, formats, notations, rules
from .bots.hints import BotHooks
from .recipes import rule_from


@cache
def _classes(package: ModuleType, base: type) -> list[Any]:
    """The classes with a `name` in a package, so that a new file needs no entry here."""
    found = walk_packages(package.__path__, f"{package.__name__}.")
    modules = [import_module(module.name) for module in found]
    return [
        item
        for module in modules
        for item in vars(module).values()
        if isinstance(item, type)
        and issubclass(item, base)
        and item.__module__ == module.__name__
        and "name" in vars(item)
    ]


@cache
def _recipes() -> list[type[Rule[Any]]]:
    paths = sorted(Path(rules.__file__).parent.glob("*.toml"))
    return [rule_from(path, rules.__name__) for path in paths]


@hookimpl
def register_rules() -> list[type[Rule[Any]]]:
    return [*_classes(rules, Rule), *_classes(formats, Rule), *_recipes()]


@hookimpl
def register_notations() -> list[type[Notation]]:
    return _classes(notations, Notation)


@hookimpl
def register_formats() -> list[type[RecordFormat]]:
    return _classes(formats, RecordFormat)


@hookimpl
def register_players() -> list[type[Player]]:
    return _classes(bots, Player)


@hookimpl
def register_variants() -> list[Path]:
    return [Path(str(files("variantry_variants")))]


@hookimpl
def register_hooks() -> list[type]:
    return [BotHooks]


@hookimpl
def render_svg(position: Position) -> str:
    from .diagrams import svg  # here, since most programs draw nothing

    return svg(position)
