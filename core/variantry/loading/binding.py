"""Ordering a variant's rules and binding their hooks, once, so that calls cost little."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from inspect import isroutine, signature
from traceback import walk_tb
from types import CodeType
from typing import Any

import pluggy

from ..dispatch.plans import Plan, Sleeper
from ..errors import (
    DefinitionError,
    PluginError,
    Problem,
    UnknownName,
    VariantryError,
    quote,
    unknown,
)
from ..extension.rule_hooks import RuleHooks
from ..game.position import Position
from ..game.rule import Rule
from ..game.view import Draft, State, View
from ..model.fen import write_placement
from ..model.move import Move

Call = Callable[..., Any]
Rules = tuple[Rule[Any], ...]
_EDITS = ("on_transform", "on_remove", "on_collect")


def checked_manager(specs: type, plugins: dict[str, object]) -> pluggy.PluginManager:
    """A manager holding these plugins. Raises PluginError for a hook that fits no specification."""
    manager = pluggy.PluginManager("variantry")
    manager.add_hookspecs(specs)
    known = [name for name in vars(specs) if not name.startswith("_")]
    for name, plugin in plugins.items():
        for hook in known:
            function = getattr(plugin, hook, None)
            if not isroutine(function):
                continue
            if not hasattr(function, "variantry_impl"):
                raise PluginError(f'"{name}": {hook} is a hook, and needs @variantry.hookimpl')
            offered = getattr(manager.hook, hook).spec.argnames
            wanted = (p for p in signature(function).parameters.values() if p.default is p.empty)
            if stray := [p.name for p in wanted if p.name not in offered]:
                choice = ", ".join(offered) or "nothing"
                raise PluginError(
                    f'"{name}": {hook} has no argument "{stray[0]}"; it gets {choice}'
                )
        try:
            manager.register(plugin, name)
        except pluggy.PluginValidationError as error:
            raise PluginError(f'"{name}": {" ".join(str(error).split())}') from None
        for caller in manager.get_hookcallers(plugin) or ():
            impl = next(impl for impl in caller.get_hookimpls() if impl.plugin is plugin)
            if not caller.has_spec() and not impl.optionalhook:
                raise PluginError(f'"{name}": {unknown("hook", caller.name, known)}')
            if impl.wrapper or impl.hookwrapper or impl.tryfirst or impl.trylast:
                raise PluginError(
                    f'"{name}": {caller.name} cannot be a wrapper, tryfirst or trylast; '
                    "order rules with their before and after attributes"
                )
    return manager


class BoundHooks:
    def __init__(self, rules: Sequence[Rule[Any]]) -> None:
        self.rules = _ordered(rules)
        manager = checked_manager(RuleHooks, {rule.key: rule for rule in self.rules})
        self._bound: dict[str, dict[Rule[Any], Call]] = {}
        self._owners: dict[CodeType | None, tuple[Rule[Any], str]] = {}
        self._plans: dict[tuple[Rules, Rules], Plan] = {}
        for hook, caller in vars(manager.hook).items():
            if caller.spec is None:
                continue
            impls = {impl.plugin: impl for impl in caller.get_hookimpls()}
            self._bound[hook] = {}
            for rule in filter(impls.__contains__, self.rules):
                self._bound[hook][rule] = _adapt(impls[rule], caller.spec.argnames)
                self._owners[getattr(impls[rule].function, "__code__", None)] = rule, hook

    @cached_property
    def ways_to_win(self) -> set[str]:
        ending = self._bound["stop"] | self._bound["judge"] | self._bound["revise"]
        return {r.name for r in self.rules if (r in ending if r.decisive is None else r.decisive)}

    def implementers(self, hook: str) -> Mapping[Rule[Any], Call]:
        return self._bound[hook]

    def calls(self, hook: str) -> list[Call]:
        return list(self._bound[hook].values())

    def collect(self, hook: str, *arguments: Any) -> list[Any]:
        """Every answer but None, in the rules' order."""
        answers = []
        try:
            for call in self._bound[hook].values():
                answer = call(*arguments)
                if answer is not None:
                    answers.append(answer)
        except Exception as error:
            self.blame(error, arguments[0] if arguments else None)
            raise
        return answers

    def answers(self, hook: str, *arguments: Any) -> dict[Rule[Any], Any]:
        """The same, by rule."""
        try:
            answers = {rule: call(*arguments) for rule, call in self._bound[hook].items()}
        except Exception as error:
            self.blame(error, arguments[0] if arguments else None)
            raise
        return {rule: answer for rule, answer in answers.items() if answer is not None}

    def prepare(self) -> None:
        """Run every `prepare`, and raise all that they object to together."""
        problems: list[Problem] = []
        for call in self.calls("prepare"):
            try:
                call()
            except DefinitionError as error:
                problems += error.problems
            except Exception as error:
                self.blame(error, None)
                raise
        if problems:
            raise DefinitionError(*problems)
        for rule in self.rules:  # these fail at the rule's door too, as its hooks do
            for state in rule._states:
                for name, function in (("tidy", state._tidy), ("wakes", state._wakes)):
                    self._owners[getattr(function, "__code__", None)] = rule, name

    def first(self, hook: str, *arguments: Any) -> Any:
        return next(iter(self.collect(hook, *arguments)), None)

    def narrowed(self, position: View, moves: list[Move]) -> dict[Move, str]:
        """Those of `moves` that a `narrow` hook takes out, each with that rule's reason."""
        reasons: dict[Move, str] = {}
        for rule, narrow in self._bound["narrow"].items():
            kept = narrow(position, moves)
            if lost := set(moves).difference(kept):
                why = self._bound["why_narrowed"].get(rule)
                reason = why(position) if why else f'the rule "{rule.name}" calls for another move'
                reasons |= {move: reason for move in moves if move in lost}
            moves = kept
        return reasons

    def idle(self, move: Move) -> Rules:
        """The rules that promise to leave this move alone."""
        return tuple([r for r, affects in self._bound["affects"].items() if not affects(move)])

    def sleepers(self, hook: str, sleeping: Rules) -> list[Sleeper]:
        """The hook's calls. Those of the `sleeping` rules wait on their state, if it `wakes`."""
        found = []
        for rule, call in self._bound[hook].items():
            state = self._sleeps_on.get(rule) if rule in sleeping else None
            found.append(
                Sleeper(call, state._slot, state._initial) if state else Sleeper(call, -1, None)
            )
        return found

    @cached_property
    def _sleeps_on(self) -> dict[Rule[Any], State[Any]]:
        """Each rule's first state that `wakes`."""
        return {r: s for r in self.rules for s in reversed(r._states) if s._wakes}

    def sleeping(self, move: Move) -> Rules:
        """The rules that promise to sleep through this move, if they are asleep."""
        return tuple([r for r, s in self._sleeps_on.items() if s._wakes and not s._wakes(move)])

    def plan(self, engine: object, move: Move) -> Plan:
        key = self.idle(move), self.sleeping(move)
        if key not in self._plans:
            self._plans[key] = self.plan_for(engine, *key)
        return self._plans[key]

    def plan_for(self, engine: object, idle: Rules, sleeping: Rules) -> Plan:
        def having(*hooks: str) -> list[tuple[Rule[Any], Call]]:
            return [
                pair for hook in hooks for pair in self._bound[hook].items() if pair[0] not in idle
            ]

        shortcut = all(
            judge in self._bound["sift"]
            and all(r is judge or r.name in judge.foresees for r, _ in having("on_move", *_EDITS))
            for judge, _ in having("forbid")
        )
        movers, editors, forbidders, excusers = (
            [call for _, call in having(*hooks)]
            for hooks in (["on_move"], _EDITS, ["forbid"], ["excuse"])
        )
        recorders = self.sleepers("on_turn", ()) + self.sleepers("on_record", sleeping)
        shortcut = shortcut and not excusers
        return Plan(engine, movers, editors, recorders, forbidders, excusers, shortcut)

    def blame(self, error: Exception, subject: object) -> None:
        """Raise PluginError if `error` came out of a hook. This costs nothing until one fails."""
        frames = [pair for pair in walk_tb(error.__traceback__) if pair[0].f_code in self._owners]
        if isinstance(error, VariantryError) and not isinstance(error, UnknownName):
            return
        if not frames:
            if isinstance(subject, Position) and isinstance(error, TypeError | AttributeError):
                self._blame_an_answer(subject)
            return
        frame, line = frames[-1]
        rule, hook = self._owners[frame.f_code]
        place = ""
        if isinstance(draft := frame.f_locals.get("draft"), Draft):
            place, subject = f" playing {draft.move}", draft.before
        if isinstance(subject, Position) and hook != "write_fen":
            place += f" at {subject.fen()}"
        elif isinstance(subject, View):
            board = write_placement(subject.variant, subject.placement)
            place += f" at {board} with {subject.turn} to move"
        raise PluginError(
            f'the rule "{rule.name}" from {type(rule).__module__} failed in {hook}{place}: '
            f"{type(error).__name__}: {error} ({frame.f_code.co_filename}:{line})"
        ) from error

    def _blame_an_answer(self, position: Position) -> None:
        """Raise PluginError if a hook that lists moves answers with something else."""
        for hook in ("add_moves", "sift", "narrow"):
            for rule, call in self._bound[hook].items():
                answer = (call(position) or []) if hook == "add_moves" else call(position, [])
                if not isinstance(answer, Iterable) or any(type(m) is not Move for m in answer):
                    raise PluginError(
                        f'the rule "{rule.name}" answered {hook} with {quote(answer)} at '
                        f"{position.fen()}; it should be a list of Move"
                    )


def _adapt(impl: pluggy.HookImpl, offered: Sequence[str]) -> Call:
    """The implementation as a function of all the hook's arguments."""
    function = impl.function
    wanted = [offered.index(name) for name in impl.argnames]
    if wanted == list(range(len(offered))):
        return function
    if wanted == [0] and len(offered) == 2:  # as most `judge` hooks are, at every move
        return lambda first, _: function(first)
    return lambda *arguments: function(*[arguments[index] for index in wanted])


def _ordered(rules: Sequence[Rule[Any]]) -> list[Rule[Any]]:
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
            raise DefinitionError(Problem(f"the rules {names} wait on one another", ("rules",)))
    return done
