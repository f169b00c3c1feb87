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

    `winners` holds every side that has won. For a team it has several, and `winner` is one of them.
    `ranking` has the sides in groups, from the best place to the worst, as in
    `(("red",), ("blue", "green"))`. A rule need not give these two.

    If the result of a game of two sides is worth less than a whole win, `shares` has the part of
    one point that each side gets, such as 0.75 and 0.25. A stake is split in that way.
    If a win is worth several stakes, `multiplier` says how many.
    """

    winner: str | None
    reason: str
    _: KW_ONLY
    scores: Mapping[str, float] | None = field(default=None, hash=False)
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    provisional: bool = False
    winners: tuple[str, ...] = field(default=(), compare=False)
    ranking: tuple[tuple[str, ...], ...] = field(default=(), compare=False)
    shares: Mapping[str, float] | None = field(default=None, compare=False)
    multiplier: int = field(default=1, compare=False)

    def __post_init__(self) -> None:
        winners = self.winners or ([] if self.winner is None else [self.winner])
        vars(self).update(winners=tuple(winners), ranking=tuple(map(tuple, self.ranking)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"shares": None, "multiplier": 1, **state})
        self.__post_init__()  # the oldest pickles have no `winners`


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

    With more than two sides, an ending may name `losers` in place of a winner. They are then put
    out, and the game ends only if at most one team is left.
    """

    outcome: Outcome
    rank: Rank = Rank.VARIANT
    _: KW_ONLY
    priority: int = 0
    claimable: bool = False
    losers: tuple[str, ...] = ()


def strongest(endings: Sequence[Ending]) -> Ending:
    best = max((ending.rank, ending.priority) for ending in endings)
    first, *others = (ending for ending in endings if (ending.rank, ending.priority) == best)
    if any(other.outcome.winners != first.outcome.winners for other in others):
        return Ending(Outcome(None, first.outcome.reason), first.rank)
    return first
