"""Asking the rules how a game has ended."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import Any, Protocol

from ..definitions.checked import CheckedDefinition
from ..dispatch.bound_hooks import BoundHooks, RuleLabel
from ..errors import PluginError, VariantryError
from ..model.move import Move
from ..model.outcome import Ending, Outcome, strongest


class Judged(Protocol):
    """What the judge needs of a position. The rest is for the hooks."""

    def legal_moves(self) -> Sequence[Move]: ...

    def fen(self) -> str: ...


class Judge:
    """`winning_rules` are the rules by which a side can win."""

    def __init__(
        self, definition: CheckedDefinition, hooks: BoundHooks, winning_rules: Set[RuleLabel]
    ) -> None:
        self._board, self._sides = definition.board, definition.sides
        self._hooks = hooks
        self.winning_rules = frozenset(winning_rules)

    def outcome(self, position: Judged) -> Outcome | None:
        if endings := [ending for ending in self._endings(position) if not ending.claimable]:
            return self._revised(position, strongest(endings))
        if position.legal_moves():
            return None
        return self._revised(position, Outcome(None, "no_legal_move"))

    def claims(self, position: Judged) -> list[Outcome]:
        if self.outcome(position) is not None:
            return []
        endings = self._endings(position)
        return [self._revised(position, ending.outcome) for ending in endings if ending.claimable]

    def can_win(self, position: Judged, side: str) -> bool:
        self._sides.number(side)
        left = self.winning_rules
        for speaker, names in self._hooks.answers("rule_out", position, side).items():
            # A rule that is used twice speaks only for itself, and not for its other use.
            left = left.difference(
                rule
                for rule in left
                if rule.name in names and (rule is speaker or rule.name != speaker.name)
            )
        return bool(left)

    def estimate_dead(self, position: Judged, seed: int) -> set[str]:
        self.require_provisional(position)
        cells = self._hooks.first("estimate_dead", position, seed) or ()
        return {self._board.names[cell] for cell in cells}

    def settle(self, position: Judged, dead: Iterable[str]) -> Outcome:
        provisional = self.require_provisional(position)
        final = self._hooks.first("settle", position, self._board.read(dead))
        return final or replace(provisional, provisional=False)

    def require_provisional(self, position: Judged) -> Outcome:
        outcome = self.outcome(position)
        if outcome is None or not outcome.provisional:
            raise VariantryError(
                "play has not stopped for a count, so there is no provisional outcome to agree on"
            )
        return outcome

    def _revised(self, position: Judged, outcome: Outcome) -> Outcome:
        return self._hooks.first("revise", position, outcome) or outcome

    def _endings(self, position: Judged) -> list[Ending]:
        stops = self._ask("stop", position)
        return stops + self._ask("judge", position, [stop.outcome for stop in stops])

    def _ask(self, hook: str, position: Judged, *arguments: Any) -> list[Ending]:
        endings, winners = [], (None, *self._sides.names)
        for rule, answer in self._hooks.answers(hook, position, *arguments).items():
            ending = answer if isinstance(answer, Ending) else Ending(answer)
            if not isinstance(ending.outcome, Outcome) or ending.outcome.winner not in winners:
                raise PluginError(
                    f'the rule "{rule.name}" answered {hook} with {answer!r} at {position.fen()}; '
                    "it should be None, or an Outcome whose winner is a side's name or None"
                )
            endings.append(ending)
        return endings
