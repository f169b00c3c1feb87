"""Putting a variant's rules in order, and taking their hooks out of pluggy as plain functions."""

from collections.abc import Mapping, Sequence
from typing import Any

import pluggy

from ..dispatch.bound_hooks import BoundHooks, Call, RuleLabel
from ..errors import DefinitionError, Problem
from ..extension.hook_manager import checked_manager
from ..extension.rule_hooks import RuleHooks
from ..game.hook_errors import HookErrors
from ..game.rule import Rule
from ..model.fen import FenFormat
from .by_side import limited


def bind_hooks(
    rules: Mapping[RuleLabel, Rule[Any]], fen_format: FenFormat
) -> tuple[BoundHooks, HookErrors]:
    manager = checked_manager(RuleHooks, {_unique_name(label): r for label, r in rules.items()})
    calls: dict[str, dict[RuleLabel, Call]] = {}
    errors = HookErrors(calls, fen_format)
    for hook, caller in vars(manager.hook).items():
        if caller.spec is not None:
            impls = {impl.plugin: impl for impl in caller.get_hookimpls()}
            calls[hook] = {}
            for label, rule in rules.items():
                if rule in impls:
                    call = _adapt(impls[rule], caller.spec.argnames)
                    calls[hook][label] = (
                        limited(rule, hook, call, label.sides) if label.sides else call
                    )
                    errors.watch(rule, hook, impls[rule].function)
    return BoundHooks(calls, errors.blame), errors


def _unique_name(label: RuleLabel) -> str:
    return f"{label.key} for {label.sides[0]}" if label.sides else label.key


def _adapt(impl: pluggy.HookImpl, offered: Sequence[str]) -> Call:
    """The implementation as a function of all the hook's arguments."""
    function = impl.function
    wanted = [offered.index(name) for name in impl.argnames]
    if wanted == list(range(len(offered))):
        return function
    if wanted == [0] and len(offered) == 2:  # as most `judge` hooks are, at every move
        return lambda first, _: function(first)
    if wanted == list(range(count := len(wanted))):
        return lambda *arguments: function(*arguments[:count])
    return lambda *arguments: function(*[arguments[index] for index in wanted])


def in_order(rules: Sequence[Rule[Any]]) -> list[Rule[Any]]:
    """By their `before` and `after`, and otherwise by name."""
    waiting = sorted(rules, key=lambda rule: (rule.name, rule.key))
    done = []
    while waiting:
        for rule in waiting:
            if not any(other.name in rule.after or rule.name in other.before for other in waiting):
                waiting.remove(rule)
                done.append(rule)
                break
        else:
            names = ", ".join(rule.name for rule in waiting)
            message = f"the rules {names} wait on one another: no order fits their before and after"
            raise DefinitionError(Problem(message, ("rules",)))
    return done
