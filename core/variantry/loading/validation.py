"""Checking a merged definition part by part, so that all its problems are found together."""

import re
from string import ascii_uppercase
from typing import Any

from ..definitions.checked import CheckedDefinition
from ..definitions.fields import Scope
from ..definitions.tables import Display, Header, Kind, ZoneTable
from ..errors import DefinitionError, InvalidPosition, Problem, quote, unknown
from ..extension.registry import registry
from ..model.fen_board import read_placement, split_fields
from ..model.points import Points
from .facings import check_facings
from .geometry import check_board, check_sides
from .rule_choice import ChosenRule, check_rules

MAX_PIECES = 60
MAX_RULES = 100
MAX_ZONES = 200
ChosenRules = dict[str, ChosenRule]  # by key


def validate(
    name: str, data: dict[str, Any], scope: Scope
) -> tuple[CheckedDefinition, ChosenRules]:
    """Raises DefinitionError with every problem, those already in `scope` included."""
    if "rules" in data and data.keys().isdisjoint(("board", "pieces")) and not scope.problems:
        advice = 'name it as a parent beside a game, as in extends = ["GAME", "mine.toml"]'
        message = f"there is no board; if this file is meant to hold only rules, {advice}"
        raise DefinitionError(Problem(message, ("board",)))
    header = scope.validate(Header, data, ())
    tables: dict[str, Any] = {key: data[key] for key in ("zones", "pieces", "rules") if key in data}
    tables = {key: table for key, table in tables.items() if isinstance(table, dict)}
    for key, limit in (("zones", MAX_ZONES), ("pieces", MAX_PIECES), ("rules", MAX_RULES)):
        if len(tables.setdefault(key, {})) > limit:
            raise DefinitionError(Problem(f"a variant has at most {limit} {key}", (key,)))
    scope.board = check_board(data, scope)
    if sides := check_sides(data, scope):
        scope.sides, scope.facings = sides.names, dict(zip(sides.names, sides.facings, strict=True))
    _check_zones(tables["zones"], scope)
    scope.pieces = tuple(tables["pieces"])
    scope.neutral = [
        n for n, t in tables["pieces"].items() if isinstance(t, dict) and t.get("neutral")
    ]
    rules = check_rules(tables["rules"], scope)
    kinds = _check_pieces(tables["pieces"], scope)
    check_facings(kinds, rules, scope)
    display = scope.validate(Display, data.get("display", {}), ("display",))
    if display and scope.board and isinstance(scope.board.lattice, Points):
        display = display.model_copy(update={"style": "lines"})
    languages = {language for kind in kinds.values() for language in kind.glyphs}
    if display and display.glyphs and display.glyphs not in languages and not scope.problems:
        message = unknown("piece has glyphs in", display.glyphs, languages)
        scope.problems.append(Problem(message, ("display", "glyphs")))
    if scope.problems and isinstance(data.get("start"), str):
        _check_start(data["start"], kinds, tables["pieces"], scope)
    notations = data.get("notations")
    for index, notation in enumerate(notations[:20] if isinstance(notations, list) else ()):
        family = str(notation).partition(":")[0]
        if isinstance(notation, str) and family not in registry().notations:
            message = unknown("notation", family, registry().notations) + registry().failures()
            scope.problems.append(Problem(message, ("notations", index)))
    if scope.problems:
        raise DefinitionError(*scope.problems)
    assert header and sides and scope.board and display
    checked = CheckedDefinition(
        name,
        data,
        header,
        sides,
        scope.board,
        display,
        kinds,
        scope.modifiers,
        scope.zones,
        scope.is_stored,
    )
    return checked, rules


def _check_zones(zones: dict[str, Any], scope: Scope) -> None:
    for name, text in zones.items():
        found = len(scope.problems)
        zone = scope.validate(ZoneTable, {"cells": text}, ())
        scope.problems[found:] = [
            Problem(p.message, ("zones", name, *p.key[1:])) for p in scope.problems[found:]
        ]
        if scope.board and scope.board.cell(name) is not None:
            scope.problems.append(
                Problem("a zone cannot have the same name as a cell", ("zones", name))
            )
        scope.zones[name] = zone.cells if zone else {}


def _check_pieces(pieces: dict[str, Any], scope: Scope) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    owners: dict[str, str] = {}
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
    unmarked = re.sub(r"(?<=[A-Za-z])[^\w+*/|\[\]]", "", (split_fields(start) or [""])[0])
    try:
        if scope.board and len(scope.sides or ()) <= 2:
            read_placement(scope.board, codes, unmarked, has_prefixes=False)
    except InvalidPosition as error:
        scope.problems.append(Problem(str(error), ("start",)))
