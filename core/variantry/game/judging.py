"""Outcomes, and how the rules' ranked endings become one."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from ..errors import PluginError, UnknownName, VariantryError, unknown

if TYPE_CHECKING:
    from .position import Position


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None for a draw, and `details` holds plain data.

    A `provisional` outcome takes every piece for alive, which the players may dispute: see
    `Position.estimate_dead`, `settle` and `resume`.
    """

    winner: str | None
    reason: str
    _: KW_ONLY
    scores: Mapping[str, float] | None = field(default=None, hash=False)
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    provisional: bool = False


class Rank(IntEnum):
    """ADJUDICATION, NO_MOVE, VARIANT or MATE. Of several endings, the highest is reported."""

    ADJUDICATION = 1
    NO_MOVE = 2
    VARIANT = 3
    MATE = 4


@dataclass(frozen=True)
class Ending:
    """A rule's outcome with its `rank`. `priority` orders those of one rank.

    A `claimable` one applies only if a player claims it.
    """

    outcome: Outcome
    rank: Rank = Rank.VARIANT
    _: KW_ONLY
    priority: int = 0
    claimable: bool = False


def decide(position: "Position") -> Outcome | None:
    outcome = _strongest(position)
    return outcome and _revised(position, outcome)


def _revised(position: "Position", outcome: Outcome) -> Outcome:
    return position.variant._hooks.first("revise", position, outcome) or outcome


def _strongest(position: "Position") -> Outcome | None:
    endings = [ending for ending in _endings(position) if not ending.claimable]
    if not endings:
        return None if position.legal_moves() else Outcome(None, "no_legal_move")
    best = max((ending.rank, ending.priority) for ending in endings)
    first, *others = (
        ending.outcome for ending in endings if (ending.rank, ending.priority) == best
    )
    if any(other.winner != first.winner for other in others):
        return Outcome(None, first.reason)
    return first


def claimable(position: "Position") -> list[Outcome]:
    if decide(position) is not None:
        return []
    return [_revised(position, ending.outcome) for ending in _endings(position) if ending.claimable]


def estimate_dead(position: "Position", seed: int) -> set[str]:
    require_provisional(position)
    cells = position.variant._hooks.first("estimate_dead", position, seed) or ()
    return {position.variant.board.names[cell] for cell in cells}


def settle(position: "Position", dead: Iterable[str]) -> Outcome:
    unsettled = require_provisional(position)
    final = position.variant._hooks.first("settle", position, position.variant.board.read(dead))
    return final or replace(unsettled, provisional=False)


def require_provisional(position: "Position") -> Outcome:
    outcome = decide(position)
    if outcome is None or not outcome.provisional:
        raise VariantryError("there is no provisional outcome to agree on")
    return outcome


def can_win(position: "Position", side: str) -> bool:
    variant = position.variant
    if side not in variant.sides:
        raise UnknownName(unknown("side", side, variant.sides))
    ruled_out = variant._hooks.collect("rule_out", position, side)
    return bool(variant._hooks.ways_to_win.difference(*ruled_out))


def _endings(position: "Position") -> list[Ending]:
    stops = _checked(position, "stop")
    return stops + _checked(position, "judge", [stop.outcome for stop in stops])


def _checked(position: "Position", hook: str, *arguments: Any) -> list[Ending]:
    endings = []
    for rule, answer in position.variant._hooks.answers(hook, position, *arguments).items():
        ending = answer if isinstance(answer, Ending) else Ending(answer)
        if not isinstance(ending.outcome, Outcome) or ending.outcome.winner not in (
            None,
            *position.variant.sides,
        ):
            raise PluginError(
                f'the rule "{rule.name}" answered {hook} with {answer!r} at {position.fen()}; '
                "it should be None, or an Outcome whose winner is a side's name or None"
            )
        endings.append(ending)
    return endings
