"""Which rules a definition switches on, with each side's options."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from ..definitions.fields import Options, Scope, listed, why_not_each_side
from ..definitions.wording import should_be
from ..errors import Key, Problem, nearest, quote, unknown
from ..extension.registry import registry
from ..game.rule import Rule
from .by_side import why_not_by_side

RuleClass = type[Rule[Any]]


@dataclass(frozen=True)
class ChosenRule:
    """`options` has an entry for each side that the rule applies to."""

    rule: RuleClass
    options: dict[str, Options]


def check_rules(tables: dict[str, Any], scope: Scope) -> dict[str, ChosenRule]:
    installed = registry().rules
    classes: dict[str, RuleClass] = {}
    guessed = []
    chosen = {}
    for key, table in tables.items():
        if not isinstance(table, dict):
            message = should_be("a table, true or false", table)
            scope.problems.append(Problem(message, ("rules", key)))
            continue
        name = table.get("use", key)
        if not isinstance(name, str):
            message = should_be("the name of a rule in quotes", name)
            scope.problems.append(Problem(message, ("rules", key, "use")))
            continue
        if name in installed:
            classes[key] = installed[name]
            continue
        slips = [] if "use" in table else get_close_matches("use", table, 1)
        if slips and str(table[slips[0]]) in installed:
            scope.problems.append(
                Problem(unknown("key", slips[0], ["use"]), ("rules", key, *slips))
            )
            guessed.append(installed[table[slips[0]]])
            continue
        message = unknown("rule", name, installed) + registry().failures()
        fitting = [other for other, rule in installed.items() if table.keys() <= _keys(rule)]
        if "use" not in table and table and fitting and not nearest(name, installed):
            message += (
                f"; to give a rule this name, add use = {' or '.join(map(quote, fitting[:8]))}"
            )
        place = ("rules", key, "use") if "use" in table else ("rules", key)
        scope.problems.append(Problem(message, place))
        # Taking it for the likely rule spares reports of all that would then be missing.
        if (guess := nearest(name, installed)) is not None:
            guessed.append(installed[guess])
    active = [*classes.values(), *guessed]
    # A letter that only marks a leg gives way to one of the same name that traces it.
    letters = [pair for rule in active for pair in rule.modifiers.items()]
    scope.modifiers = dict(sorted(letters, key=lambda pair: bool(pair[1])))
    scope.installed_modifiers = lambda: {
        k: name for name, r in installed.items() for k in r.modifiers
    }
    for key, rule in classes.items():
        own = {option: value for option, value in tables[key].items() if option != "use"}
        if options := _options_by_side(rule, own, ("rules", key), scope):
            chosen[key] = ChosenRule(rule, options)
        for message in _misfits(key, classes, active, scope):
            scope.problems.append(Problem(message, ("rules", key)))
    return chosen


def _keys(rule: RuleClass) -> set[str]:
    return {info.alias or name for name, info in rule._model.model_fields.items()}


def _misfits(
    key: str, classes: dict[str, RuleClass], active: list[RuleClass], scope: Scope
) -> list[str]:
    rule, messages = classes[key], []
    subject = f'the rule "{rule.name}"'
    for role in (role for role in rule.requires if not any(r.is_a(role) for r in active)):
        names = [name for name, r in registry().rules.items() if r.is_a(role)] or [str(role)]
        name = next((name for name in names if ("rules", name) in scope.removed), names[0])
        remover = scope.removed.get(("rules", name))
        advice = f", which {remover} removes" if remover else f"; add [rules.{name}]"
        messages.append(f'{subject} needs the rule "{name}"{advice}')
    for other, other_rule in () if scope.is_stored else classes.items():
        is_reported = other_rule is rule and other > key
        roles = (*rule.conflicts, *rule._lineage()[-1:] * rule.once)
        if other != key and any(map(other_rule.is_a, roles)) and not is_reported:
            swap = f"; to replace that, write rules.{other} = false" * (
                other_rule in rule.__mro__[1:]
            )
            messages.append(f"{subject} cannot be combined with rules.{other}{swap}")
    advice = f"; to leave it out, write rules.{key} = false"
    if scope.sides and len(scope.sides) > rule.max_sides:
        most = f"at most {rule.max_sides} sides, and this variant has {len(scope.sides)}"
        messages.append(f"{subject} is written for {most}{advice}")
    elif scope.board and not rule.any_board:
        if not scope.board.is_rectangle:
            messages.append(f"{subject} is written only for one whole board of squares{advice}")
        elif len(scope.facings) == 2 and tuple(scope.facings.values()) != (0, 180):
            messages.append(f"{subject} is written only for sides that face up and down{advice}")
    return messages


def _options_by_side(
    rule: RuleClass, table: dict[str, Any], key: Key, scope: Scope
) -> dict[str, Options] | None:
    sides, model = scope.sides or ("",), rule._model
    own_keys = _keys(rule)
    chosen: Any = listed(table.pop("side")) if "side" in table.keys() - own_keys else sides
    for side in chosen or [""] if scope.sides else ():
        if side not in sides:
            message = should_be("the name of a side, or a list of them", side)
            message = unknown("side", side, sides) if isinstance(side, str) else message
            scope.problems.append(Problem(message, (*key, "side")))
            return None
    found = len(scope.problems)
    whole = scope.validate(model, table, key)
    faulty = {problem.key[2] for problem in scope.problems[found:] if len(problem.key) > 2}
    differing = [
        name
        for name, value in table.items()
        if name in faulty & own_keys
        and isinstance(value, dict)
        and value.keys() & set(sides)
        and not any(value is each for each in scope.read_by_side)  # it takes such a table anyway
    ]
    unequal = differing + ["side"] * (set(chosen) != set(sides))
    if differing:
        del scope.problems[found:]
    for name in differing:
        if fault := why_not_each_side(table[name], sides):
            scope.problems.append(Problem(fault.message, (*key, name, *fault.key)))
            return None
    for name in unequal:
        if reason := why_not_by_side(rule, name):
            scope.problems.append(Problem(reason, (*key, name)))
    found = len(scope.problems)
    if not differing:
        return None if whole is None else {side: whole for side in sides if side in chosen}
    options = {}
    for side in (side for side in sides if side in chosen):
        own = table | {name: table[name][side] for name in differing}
        if (validated := scope.validate(model, own, key)) is None:
            scope.problems[found:] = [
                _for_side(each, side) if each.key[2:3] and each.key[2] in differing else each
                for each in scope.problems[found:]
            ]
            return None
        options[side] = validated
    return options


def _for_side(problem: Problem, side: str) -> Problem:
    return replace(problem, key=(*problem.key[:3], side, *problem.key[3:]))
