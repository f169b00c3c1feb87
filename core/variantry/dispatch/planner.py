"""Working out which hooks a move can skip, from what each rule has promised."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from ..model.move import Move
from .bound_hooks import BoundHooks, Call, RuleLabel
from .plan import GuardedHook, Plan

Rules = tuple[RuleLabel, ...]
_EDITS = ("on_transform", "on_remove", "on_collect")


class Guard(NamedTuple):
    """While `slot` holds `initial`, a rule acts only on the moves for which `wakes` is true."""

    slot: int
    initial: object
    wakes: Callable[[Move], bool]


class Planner:
    def __init__(self, hooks: BoundHooks, guards: Mapping[RuleLabel, Guard]) -> None:
        self.hooks = hooks
        self.guards = guards
        self._plans: dict[tuple[Rules, Rules, bool], Plan] = {}

    def unaffected(self, move: Move) -> Rules:
        """The rules whose `affects` says that they neither forbid this move nor add to it."""
        return tuple(
            [r for r, affects in self.hooks.by_rule("affects").items() if not affects(move)]
        )

    def guarded(self, move: Move) -> Rules:
        """The rules whose `wakes` says that this move leaves their initial state as it is."""
        return tuple([rule for rule, guard in self.guards.items() if not guard.wakes(move)])

    def guarded_hooks(self, hook: str, guarded: Collection[RuleLabel]) -> list[GuardedHook]:
        """The hook's calls. Only those of the `guarded` rules can be skipped."""
        found = []
        for rule, call in self.hooks.by_rule(hook).items():
            slot, initial = self.guards[rule][:2] if rule in guarded else (-1, None)
            found.append(GuardedHook(call, slot, initial))
        return found

    def plan(self, move: Move) -> Plan:
        if move.tag == "chance" and self.hooks.by_rule("chances"):
            return Plan(self, [], self.hooks.calls("on_chance"), [], [], [], True, is_chance=True)
        key = self.unaffected(move), self.guarded(move), not (move.victims or move.adds)
        if key not in self._plans:
            self._plans[key] = self.plan_for(*key)
        return self._plans[key]

    def plan_for(self, unaffected: Rules, guarded: Rules, is_plain: bool = True) -> Plan:
        """A move `is_plain` if it changes no cell but its two ends, which `sift` takes for
        granted.
        """

        def needed(*hooks: str) -> list[tuple[RuleLabel, Call]]:
            pairs = (pair for hook in hooks for pair in self.hooks.by_rule(hook).items())
            return [pair for pair in pairs if pair[0] not in unaffected]

        on_move, edits, forbid, excuse = (
            [call for _, call in needed(*hooks)]
            for hooks in (["on_move"], _EDITS, ["forbid"], ["excuse"])
        )
        editors = [rule for rule, _ in needed("on_move", *_EDITS)]
        shortcut = not excuse and all(
            is_plain
            and rule in self.hooks.by_rule("sift")
            and all(editor is rule or editor.name in rule.foresees for editor in editors)
            for rule, _ in needed("forbid")
        )
        updates = self.guarded_hooks("on_turn", ()) + self.guarded_hooks("on_record", guarded)
        return Plan(self, on_move, edits, updates, forbid, excuse, shortcut)
