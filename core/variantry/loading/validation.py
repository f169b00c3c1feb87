"""Checking a merged definition part by part, so that all its problems are found together."""

import re
from string import ascii_uppercase
from typing import Any

from ..definitions.checked import CheckedDefinition
from ..definitions.fields import Options, Scope
from ..definitions.tables import BoardTable, Display, Header, Kind, SidesTable, ZoneTable
from ..errors import DefinitionError, InvalidPosition, Problem, nearest, quote, unknown
from ..extension.registry import registry
from ..game.rule import Rule
from ..model.board import Board
from ..model.fen import read_placement
from ..model.sides import Sides

MAX_PIECES = 60
MAX_RULES = 100
MAX_ZONES = 200
ChosenRules = dict[str, tuple[type[Rule[Any]], Options]]  # by key, each with its options


def validate(
    name: str, data: dict[str, Any], scope: Scope
) -> tuple[CheckedDefinition, ChosenRules]:
    """Raises DefinitionError with every problem, those already in `scope` included."""
    header = scope.validate(Header, data, ())
    tables: dict[str, Any] = {key: data[key] for key in ("zones", "pieces", "rules") if key in data}
    tables = {key: table for key, table in tables.items() if isinstance(table, dict)}
    for key, limit in (("zones", MAX_ZONES), ("pieces", MAX_PIECES), ("rules", MAX_RULES)):
        if len(tables.setdefault(key, {})) > limit:
            raise DefinitionError(Problem(f"a variant has at most {limit} {key}", (key,)))
    if sides := scope.validate(SidesTable, {"sides": data["sides"]} if "sides" in data else {}, ()):
        scope.sides = tuple(sides.sides)
    if size := scope.validate(BoardTable, data.get("board", {}), ("board",)):
        scope.board = Board(
            size.files, size.ranks, size.first_rank, size.file_letters, size.rank_letters
        )
    _check_zones(tables["zones"], scope)
    scope.pieces = tuple(tables["pieces"])
    scope.neutral = [
        n for n, t in tables["pieces"].items() if isinstance(t, dict) and t.get("neutral")
    ]
    rules = _check_rules(tables["rules"], scope)
    kinds = _check_pieces(tables["pieces"], scope)
    display = scope.validate(Display, data.get("display", {}), ("display",))
    languages = {language for kind in kinds.values() for language in kind.glyphs}
    if display and display.glyphs and display.glyphs not in languages and not scope.problems:
        message = unknown("piece has glyphs in", display.glyphs, languages)
        scope.problems.append(Problem(message, ("display", "glyphs")))
    if scope.problems and isinstance(data.get("start"), str):
        _check_start(data["start"], kinds, tables["pieces"], scope)
    notations = data.get("notations")
    for index, notation in enumerate(notations[:20] if isinstance(notations, list) else ()):
        if (family := str(notation).partition(":")[0]) not in registry().notations:
            message = unknown("notation", family, registry().notations) + registry().failures()
            scope.problems.append(Problem(message, ("notations", index)))
    if scope.problems:
        raise DefinitionError(*scope.problems)
    assert header and scope.sides and scope.board and display
    checked = CheckedDefinition(
        name, data, header, Sides(scope.sides), scope.board, display, kinds, scope.modifiers
    )
    return checked, rules


def _check_zones(zones: dict[str, Any], scope: Scope) -> None:
    for name, text in zones.items():
        found = len(scope.problems)
        zone = scope.validate(ZoneTable, {"cells": text}, ())
        scope.problems[found:] = [
            Problem(p.message, ("zones", name)) for p in scope.problems[found:]
        ]
        if scope.board and scope.board.cell(name) is not None:
            scope.problems.append(
                Problem("a zone cannot have the same name as a cell", ("zones", name))
            )
        scope.zones[name] = zone.cells if zone else {}


def _check_pieces(pieces: dict[str, Any], scope: Scope) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    owners: dict[str, str] = {}
    if not pieces:
        scope.problems.append(Problem("a variant needs at least one piece", ("pieces",)))
    for name, table in pieces.items():
        if not (name.isprintable() and 0 < len(name) <= 40):
            scope.problems.append(
                Problem("a piece's name must be 1 to 40 visible characters", ("pieces", name))
            )
        if kind := scope.validate(Kind, table, ("pieces", name)):
            kinds[name] = kind
        letter = table.get("letter") if isinstance(table, dict) else None
        if isinstance(letter, str) and owners.setdefault(letter := letter.upper(), name) != name:
            message = (
                f"{quote(letter)} is already the letter of the {owners[letter]}; choose another"
            )
            scope.problems.append(Problem(message, ("pieces", name, "letter")))
    return kinds


def _check_start(start: str, kinds: dict[str, Kind], pieces: dict[str, Any], scope: Scope) -> None:
    """The start's shape and letters. The rest must wait until the rules can be built."""
    letters = [letter for kind in kinds.values() for letter in (kind.letter, *kind.other_letters)]
    if len({kind.letter for kind in kinds.values()}) < len(pieces):  # a faulty piece's is unknown
        letters = [plus + letter for plus in ("", "+") for letter in ascii_uppercase + "*"]
    codes = dict.fromkeys([*letters, *map(str.lower, letters)], 1)
    unmarked = re.sub(r"(?<=[A-Za-z])[^\w+*/\[\]]", "", (start.split() or [""])[0])
    try:
        if scope.board:
            read_placement(scope.board, codes, unmarked)
    except InvalidPosition as error:
        scope.problems.append(Problem(str(error), ("start",)))


def _check_rules(tables: dict[str, Any], scope: Scope) -> ChosenRules:
    installed = registry().rules
    classes: dict[str, type[Rule[Any]]] = {}
    guessed = []
    rules = {}
    for key, table in tables.items():
        if not isinstance(table, dict):
            message = f"should be a table, true or false, not {quote(table)}"
            scope.problems.append(Problem(message, ("rules", key)))
            continue
        name = str(table.get("use", key))
        if name not in installed:
            message = unknown("rule", name, installed) + registry().failures()
            place = ("rules", key, "use") if "use" in table else ("rules", key)
            scope.problems.append(Problem(message, place))
            # Taking it for the likely rule spares reports of all that would then be missing.
            if (guess := nearest(name, installed)) is not None:
                guessed.append(installed[guess])
            continue
        rule = classes[key] = installed[name]
        own = {option: value for option, value in table.items() if option != "use"}
        if (options := scope.validate(rule._model, own, ("rules", key))) is not None:
            rules[key] = rule, options
    active = {rule.name for rule in (*classes.values(), *guessed)}
    for key, rule in classes.items():
        for name in sorted(set(rule.requires) - active):
            remover = scope.removed.get(("rules", name))
            advice = f", which {remover} removes" if remover else f"; add [rules.{name}]"
            message = f'the rule "{rule.name}" needs the rule "{name}"{advice}'
            scope.problems.append(Problem(message, ("rules", key)))
        for other, other_rule in classes.items():
            if (
                other != key
                and other_rule.name in rule.conflicts
                and not (other_rule is rule and other > key)
            ):
                message = f'the rule "{rule.name}" cannot be combined with rules.{other}'
                scope.problems.append(Problem(message, ("rules", key)))
    scope.modifiers = {
        k: hint for rule in (*classes.values(), *guessed) for k, hint in rule.modifiers.items()
    }
    scope.installed_modifiers = {
        k: name for name, rule in installed.items() for k in rule.modifiers
    }
    return rules
