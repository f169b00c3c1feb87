"""Asking the rules how a game has ended."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from math import prod
from typing import Any

from ..definitions.checked import CheckedDefinition
from ..dispatch.bound_hooks import BoundHooks, Owner
from ..errors import PluginError, VariantryError
from ..model.outcome import Ending, Outcome, Rank, strongest
from ..model.standings import Out, last_team_wins, with_losers, with_places

Judged = Any  # a `Position`, whose module needs this one


class Judge:
    """`winning_rules` are the rules by which a side can win."""

    def __init__(
        self, definition: CheckedDefinition, hooks: BoundHooks, winning_rules: Set[Owner], out: Any
    ) -> None:
        self._board, self._sides = definition.board, definition.sides
        self._hooks = hooks
        self.winning_rules = frozenset(winning_rules)
        sides = self._sides
        self.plays_on_after_a_loss = len(sides.names) > 2 and (
            len(sides.teams) > 2 or sides.team_plays_on
        )
        self.out_of: Callable[[Judged], Out] = out.get if sides.names[2:] else lambda _: ()

    def outcome(self, position: Judged) -> Outcome | None:
        out = self.out_of(position)
        outcome = last_team_wins(self._sides, out)
        if outcome is None and (ending := self._strongest(position)):
            outcome = ending.outcome
            if ending.losers:
                out = with_losers(self._sides, out, ending.losers, outcome.reason)
                outcome = last_team_wins(self._sides, out)
        elif outcome is None and not position.legal_moves():
            outcome = Outcome(None, "no_legal_move")
        return outcome and self._revised(position, outcome, out)

    def loss(self, position: Judged) -> Ending | None:
        """The ending, if it puts out a side that is still in the game."""
        ending = (
            None
            if last_team_wins(self._sides, self.out_of(position))
            else self._strongest(position)
        )
        return ending if ending and ending.losers else None

    def with_places(self, position: Judged, outcome: Outcome) -> Outcome:
        return self._finished(position, outcome, self.out_of(position))

    def _finished(self, position: Judged, outcome: Outcome, out: Out) -> Outcome:
        outcome = with_places(self._sides, out, outcome)
        answers = self._hooks.collect("multiply", position, outcome) if outcome.winner else ()
        return replace(outcome, multiplier=prod(max(1, n) for n in answers)) if answers else outcome

    def _strongest(self, position: Judged) -> Ending | None:
        endings = [ending for ending in self._endings(position) if not ending.claimable]
        return strongest(endings) if endings else None

    def claims(self, position: Judged) -> list[Outcome]:
        if self.outcome(position) is not None:
            return []
        endings = self._endings(position)
        out = self.out_of(position)
        return [self._revised(position, each.outcome, out) for each in endings if each.claimable]

    def can_win(self, position: Judged, side: str) -> bool:
        self._sides.number(side)
        if side in dict(self.out_of(position)):
            return False
        left = self.winning_rules
        for speaker, named in self._hooks.answers("rule_out", position, side).items():
            # A rule that is used twice speaks only for itself, and not for its other use.
            others = (rule for rule in left if rule is speaker or type(rule) is not type(speaker))
            left = left.difference([rule for rule in others if any(map(rule.is_a, named))])
        return bool(left)

    def estimate_dead(self, position: Judged, seed: int) -> set[str]:
        self.require_provisional(position)
        cells = self._hooks.first("estimate_dead", position, seed) or ()
        return {self._board.names[cell] for cell in cells}

    def settle(self, position: Judged, dead: Iterable[str]) -> Outcome:
        provisional = self.require_provisional(position)
        final = self._hooks.first("settle", position, self._board.read(dead))
        return self.with_places(position, final or replace(provisional, provisional=False))

    def require_provisional(self, position: Judged) -> Outcome:
        outcome = self.outcome(position)
        if outcome is None or not outcome.provisional:
            raise VariantryError(
                "play has not stopped for a count, so there is no provisional outcome to agree on"
            )
        return outcome

    def _revised(self, position: Judged, outcome: Outcome, out: Out) -> Outcome:
        revised = self._hooks.first("revise", position, outcome)
        return self._finished(position, revised or outcome, out)

    def _endings(self, position: Judged) -> list[Ending]:
        stops = self._ask("stop", position)
        others = self._ask("judge", position, [stop.outcome for stop in stops])
        if others and position.chances():  # what a side can do is known only after that
            others = [ending for ending in others if ending.rank == Rank.ADJUDICATION]
        if position.due and any(map(position.in_check, self._sides.enemies(position.turn))):
            # The rest of the turn may yet make it mate.
            others = [ending for ending in others if ending.rank != Rank.ADJUDICATION]
        gone = dict(self.out_of(position))
        return [e for e in stops + others if not e.losers or set(e.losers) - gone.keys()]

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
