"""Working out which hooks a move can skip."""

from functools import partial
from typing import Any, Final, final

from ..model.move import Move
from .bound_hooks import BoundHooks, Call, Owner
from .plan import EndingHook, Plan, Task
from .probe import ENDS, PEEK, Note, Probe

Rules = tuple[Owner, ...]
Effects = tuple[tuple[Note, ...], ...]  # what each hook of one name did to a `Probe`
_EDITS: Final = ("on_transform", "on_remove", "on_collect")


@final
class Planner:
    def __init__(self, hooks: BoundHooks, first_values: list[Any], sides: list[str]) -> None:
        self.hooks = hooks
        self.first_values = first_values
        self._plans: dict[tuple[Rules, bool, Effects], Plan] = {}
        affects = dict(hooks.by_rule("affects"))
        acting: dict[Owner, list[Call]] = {}
        for hook in ("forbid", "excuse", "on_move", *_EDITS):
            for rule, call in hooks.by_rule(hook).items():
                if rule not in affects and rule not in hooks.by_rule("sift"):
                    acting.setdefault(rule, []).append(call)
        affects.update({rule: partial(_may_act, calls, sides) for rule, calls in acting.items()})
        self._affects = list(affects.items())

    def unaffected(self, move: Move) -> Rules:
        """The rules that neither forbid this move nor add to it, by `affects` or by a `Probe`."""
        return _unaffected(self._answers(move))

    def _answers(self, move: Move) -> list[tuple[Owner, Any]]:
        return [(rule, affects(move)) for rule, affects in self._affects]

    def has_shortcut(self, move: Move) -> bool:
        """What its plan would say. Most moves are never played, and so need no whole plan."""
        return self.plan_for(self.unaffected(move), _is_plain(move)).shortcut

    def plan(self, move: Move) -> Plan:
        is_plain = _is_plain(move)
        effects = self.effects("on_record", move)
        answers = self._answers(move)
        unaffected = _unaffected(answers)
        plan = self.plan_for(unaffected, is_plain, effects)
        doubts = {} if plan.shortcut else self._doubts(answers, is_plain)
        if doubts and self.plan_for(unaffected + tuple(doubts), is_plain).shortcut:
            return plan.with_doubts(list(doubts.values()))
        return plan

    def doubts(self, move: Move) -> dict[Owner, Call]:
        """The functions that `affects` gave for the move. Each takes for granted that the move
        changes only its two ends, so there are none if another rule may do more.
        """
        return self._doubts(self._answers(move), _is_plain(move))

    def _doubts(self, answers: list[tuple[Owner, Any]], is_plain: bool) -> dict[Owner, Call]:
        doubts = {rule: answer for rule, answer in answers if callable(answer)}
        if doubts and self.plan_for(_unaffected(answers) + tuple(doubts), is_plain).is_bare:
            return doubts
        return {}

    def effects(self, hook: str, move: Move | None) -> Effects:
        """A rule with no state is not tried, since the engine could keep nothing for it."""
        notes: list[Note] = []
        probe, found = Probe(notes, move), []
        for rule, call in self.hooks.by_rule(hook).items():
            try:
                answer = call(probe) if rule._states else [PEEK]
                if answer and list(answer):
                    notes.append(PEEK)
            except Exception:  # a real fault shows when the hook is really called
                notes.append(PEEK)
            found.append((PEEK,) if PEEK in notes else tuple(notes))
            notes.clear()
        return tuple(found)

    def tasks(self, hook: str, effects: Effects, is_quiet: bool = False) -> list[Task]:
        found: list[Task] = []
        for index, call in enumerate(self.hooks.calls(hook)):
            notes = (
                [n for n in effects[index] if not (is_quiet and n == ENDS)] if effects else [PEEK]
            )
            if all(len(note) == 3 for note in notes):  # it only wrote
                found += [Task(None, note[0], note[1], note[2]) for note in notes]
            elif len(set(notes)) == 1 and len(notes[0]) == 1:  # it read one state, and did nothing
                found.append(Task(call, notes[0][0], self.first_values[notes[0][0]]))
            else:
                found.append(Task(call))
        return found

    def plan_for(self, unaffected: Rules, is_plain: bool = True, effects: Effects = ()) -> Plan:
        """A move `is_plain` if it changes no cell but its two ends, which `sift` takes for
        granted.
        """
        plan = self._plans.get((unaffected, is_plain, effects))
        if plan is None:
            plan = self._new_plan(unaffected, is_plain, effects)
            self._plans[unaffected, is_plain, effects] = plan
        return plan

    def _new_plan(self, unaffected: Rules, is_plain: bool, effects: Effects) -> Plan:
        def needed(*hooks: str) -> list[tuple[Owner, Call]]:
            pairs = (pair for hook in hooks for pair in self.hooks.by_rule(hook).items())
            return [pair for pair in pairs if pair[0] not in unaffected]

        on_move, edits, forbid, excuse = (
            [call for _, call in needed(*hooks)]
            for hooks in (["on_move"], _EDITS, ["forbid"], ["excuse"])
        )
        editors = {rule for rule, _ in needed("on_move", *_EDITS)}
        objectors, sifting = needed("forbid"), self.hooks.by_rule("sift")
        unsifted = [call for rule, call in objectors if rule not in sifting]
        can_sift = not excuse and all(
            is_plain and editors <= {rule} for rule, _ in objectors if rule in sifting
        )
        records, quiet = (self.tasks("on_record", effects, flag) for flag in (False, True))
        rest = unsifted if can_sift and not (unsifted and (editors or not is_plain)) else None
        return Plan(self, on_move, edits, records, quiet, forbid, excuse, rest, is_plain)


def ending_hooks(hooks: BoundHooks, name: str) -> list[EndingHook]:
    found = []
    # A `judge` hook may ask who can win. That goes by the material only if every rule says so.
    is_loose = name == "judge" and not all(r._ends_only for r in hooks.by_rule("rule_out"))
    for rule, call in hooks.by_rule(name).items():
        repeated, material, count = rule._ends_only or (0, False, None)
        slot, at_least = (count[0]._slot, count[1]) if count else (-1, 0)
        is_conditional = bool(repeated or material or count)
        if rule._ends_only is None or is_conditional or name == "stop":
            always = not is_conditional or (material and is_loose)
            found.append(EndingHook(call, always, repeated, material, slot, at_least))
    return found


def _may_act(calls: list[Call], sides: list[str], move: Move) -> bool:
    """Hooks that look at nothing but the move and its side, and then do nothing, never act."""
    notes: list[Note] = []
    try:
        for side in sides:
            probe = Probe(notes, move, side)
            for call in calls:
                if call(probe) or notes:
                    return True
    except Exception:  # a real fault shows when the hook is really called
        return True
    return False


def _is_plain(move: Move) -> bool:
    return not (move.victims or move.adds)


def _unaffected(answers: list[tuple[Owner, Any]]) -> Rules:
    return tuple([rule for rule, answer in answers if answer is not None and not answer])
