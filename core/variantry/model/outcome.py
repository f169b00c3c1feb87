"""Outcomes, and how the endings that several rules report become one outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any


@dataclass(frozen=True)
class Outcome:
    """How a game ended.

    `winner` is the name of a side, or None for a draw. `reason` is a short word such as
    "stalemate". `scores` has each side's points in a game that counts them, and `details` holds
    any other facts as plain data.

    An outcome is `provisional` if the players must still agree on which pieces are dead. Until
    they do, it counts every piece as alive. See `Position.estimate_dead`, `settle` and `resume`.
    """

    winner: str | None
    reason: str
    _: KW_ONLY
    scores: Mapping[str, float] | None = field(default=None, hash=False)
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    provisional: bool = False


class Rank(IntEnum):
    """How strong an ending is. If several rules end the game at once, the highest rank decides.

    From the highest, the ranks are `MATE`; `VARIANT`, for a variant's own goal; `NO_MOVE`, for
    endings such as stalemate; and `ADJUDICATION`, for endings such as a repetition.
    """

    ADJUDICATION = 1
    NO_MOVE = 2
    VARIANT = 3
    MATE = 4


@dataclass(frozen=True)
class Ending:
    """One rule's answer that the game is over, with its `rank`.

    Among endings of the same rank, the highest `priority` decides. If those still name different
    winners, the game is a draw. A `claimable` ending applies only if a player claims it.
    """

    outcome: Outcome
    rank: Rank = Rank.VARIANT
    _: KW_ONLY
    priority: int = 0
    claimable: bool = False


def strongest(endings: Sequence[Ending]) -> Outcome:
    best = max((ending.rank, ending.priority) for ending in endings)
    first, *others = (
        ending.outcome for ending in endings if (ending.rank, ending.priority) == best
    )
    if any(other.winner != first.winner for other in others):
        return Outcome(None, first.reason)
    return first
