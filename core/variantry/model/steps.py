"""How definitions and rules describe movement: rays, each a small graph of steps."""

from collections.abc import Iterable
from typing import Final, final

from .move import Piece


@final
class Step:
    """A look at one cell. If `lands`, the piece may end its move there.

    The walk goes on at `if_empty` or `if_occupied`, and stops at None.
    """

    __slots__ = ("cell", "if_empty", "if_occupied", "lands")

    def __init__(
        self,
        cell: int,
        *,
        lands: bool = True,
        if_empty: "Step | None" = None,
        if_occupied: "Step | None" = None,
    ) -> None:
        self.cell: Final = cell
        self.lands: Final = lands
        self.if_empty: Final = if_empty
        self.if_occupied: Final = if_occupied


@final
class Ray:
    """One way for a piece to leave a cell.

    `victims` replaces the usual prey, which is every enemy piece. `tag` goes on the moves.
    `hint` completes "the piece's ..." or "the piece ..." when a move along it is refused,
    with `{}` for the cell in the way.
    """

    __slots__ = ("captures", "first", "hint", "moves", "tag", "victims")

    def __init__(
        self,
        first: Step,
        *,
        moves: bool = True,
        captures: bool = True,
        victims: Iterable[Piece] | None = None,
        tag: str = "",
        hint: str = "",
    ) -> None:
        self.first: Final = first
        self.moves: Final = moves
        self.captures: Final = captures
        self.victims: Final = victims
        self.tag: Final = tag
        self.hint: Final = hint


def steps_from(first: Step) -> list[Step]:
    """Every step once, each after those that it leads to."""
    done: dict[Step, None] = {}
    path = [first]
    while path:
        step = path[-1]
        if step.if_empty is not None and step.if_empty not in done:
            path.append(step.if_empty)
        elif step.if_occupied is not None and step.if_occupied not in done:
            path.append(step.if_occupied)
        else:
            done[path.pop()] = None
    return list(done)
