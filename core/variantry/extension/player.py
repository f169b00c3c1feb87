"""The base of players: programs that choose a move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from ..model.move import Move

if TYPE_CHECKING:
    from ..game.position import Position
    from ..game.variant import Variant


@dataclass(frozen=True, kw_only=True)
class Effort:
    """When to stop: at the first of `seconds`, `nodes` and `depth` that is set and reached.

    `level` is from 1 to 5, the strongest. `seed` fixes any chance.
    """

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    level: int = 5
    seed: int | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The best `line` that a player found, and who computed it: `by`.

    `score` is for the side to move, in `unit`: "material", "points", or a "chance" from 0 to 1.
    A forced end is `ends_in` instead: the winner's moves, and below 0 if the side to move loses.
    """

    line: tuple[Move, ...]
    by: str
    score: float | None = None
    unit: str = "material"
    ends_in: int | None = None
    depth: int | None = None
    nodes: int | None = None


class Player(ABC):
    """A program that chooses moves. Each question has an instance of its own."""

    name: ClassVar[str]
    """What `player=` calls it, in lower case."""

    def why_not(self, variant: "Variant") -> str | None:
        """The reason, if it cannot be trusted with these rules."""
        return None

    def why_not_here(self, position: "Position") -> str | None:
        """The reason, if it knows the rules but cannot take this position."""
        return None

    @abstractmethod
    def analyse(self, position: "Position", effort: Effort) -> Analysis:
        """For a position that has legal moves. Raises VariantryError."""
