"""Functions that analyse a Go position. A point is a name such as "D4", in either letter case.

Naming one stone in `dead` marks its whole group as dead. Each function raises VariantryError for a
point that is off the board or holds no stone, and for a variant without the `counting` rule.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from variantry import Position, VariantryError

from . import roles
from .rules.counting import Tally
from .stones.grid import Grid
from .stones.regions import EMPTY, Stones
from .support.other_rules import first

__all__ = [
    "Eye",
    "Group",
    "Tally",
    "breakdown",
    "dead_stones",
    "eyes",
    "groups",
    "score",
    "territory",
]


@dataclass(frozen=True)
class Group:
    """Stones that are joined, and the empty points that touch them."""

    side: str
    stones: frozenset[str]
    liberties: frozenset[str]


@dataclass(frozen=True)
class Eye:
    """An empty region that one side surrounds. It is not `true` if the enemy has cut its wall."""

    side: str
    points: frozenset[str]
    true: bool

    @property
    def large(self) -> bool:
        return len(self.points) >= 3


def groups(position: Position) -> list[Group]:
    """Every group, with its liberties. Ko is not considered."""
    stones = _stones(position)
    return [
        Group(side, _named(position, group), _named(position, stones.around(group, EMPTY)))
        for owner, side in enumerate(position.variant.sides, 1)
        for group in stones.blocks(owner)
    ]


def eyes(position: Position) -> list[Eye]:
    """Every eye on the board. No stones are taken off as dead."""
    stones = _stones(position)
    return [
        Eye(side, _named(position, region), stones.is_true_eye(region, owner))
        for owner, side in enumerate(position.variant.sides, 1)
        for region in stones.territory(owner)
    ]


def territory(position: Position, dead: Iterable[str] = ()) -> dict[str, frozenset[str]]:
    """The points that count as each side's territory, after the dead stones are taken off."""
    found = _counting(position).territory(position, _cells(position, dead))
    return {side: _named(position, cells) for side, cells in found.items()}


def breakdown(position: Position, dead: Iterable[str] = ()) -> dict[str, Tally]:
    """The parts of each side's score."""
    return dict(_counting(position).tally(position, _cells(position, dead)))


def score(position: Position, dead: Iterable[str] = ()) -> dict[str, float]:
    """Each side's points under the variant's rules, komi included."""
    return {side: tally.total for side, tally in breakdown(position, dead).items()}


def dead_stones(position: Position, seed: int = 0) -> set[str]:
    """A guess at the dead stones of a finished game. The same seed gives the same guess."""
    return set(_named(position, _counting(position).likely_dead(position, seed)))


def _stones(position: Position) -> Stones:
    _counting(position)
    return Stones(position.variant.board, Grid(position.variant), position.placement)


def _counting(position: Position) -> roles.StoneCount:
    rule = first(position.variant, roles.StoneCount)
    if rule is None:
        raise VariantryError(
            f"{position.variant.name} is not scored like Go: it has no counting rule"
        )
    return rule


def _cells(position: Position, dead: Iterable[str]) -> set[int]:
    return _counting(position).whole_groups(position, position.variant.board.read(dead))


def _named(position: Position, cells: Iterable[int]) -> frozenset[str]:
    return frozenset(position.variant.board.names[cell] for cell in cells)
