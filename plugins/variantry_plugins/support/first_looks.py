"""Quick looks that spare a rule its exact and slow one; compiled where possible.

Each may say yes in vain, but never says no wrongly.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from variantry import Move

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

_NOBODY: Final = ord(".")


@final
class NewRows:
    """`owners` has a sign for each code. `arms` has the two ways of each line through a cell."""

    def __init__(self, owners: bytes, arms: list[list[list[list[int]]]], length: int) -> None:
        self.owners: Final = owners
        self.arms: Final = arms
        self.length: Final = length

    def may_be_in(self, now: bytes, before: bytes, exact: bool) -> bool:
        """`before` has no row. An `exact` one may also be what is left of a longer one."""
        size: i64 = len(now)
        for cell in range(size):
            code: i64 = now[cell]
            if code != before[cell] and (self._is_in_one(now, cell) or (exact and before[cell])):
                return True
        return False

    def _is_in_one(self, now: bytes, cell: int) -> bool:
        sign = self.owners[now[cell]]
        if sign == _NOBODY:
            return False
        for line in self.arms[cell]:
            count = 1
            for arm in line:
                for other in arm:
                    if self.owners[now[other]] != sign:
                        break
                    count += 1
            if count >= self.length:
                return True
        return False


@final
class Flanks:
    """One side's moves that may close in on a line of enemies. `prey` has the codes that a piece
    may take, by its code and whether it is new. Any line that meets a `special` cell counts.
    """

    def __init__(
        self,
        lines: list[list[list[int]]],
        prey: dict[tuple[int, bool], frozenset[int]],
        partners: set[int],
        special: set[int],
        least: int,
        edge: bool,
    ) -> None:
        self.lines: Final = [[line for line in each if line] for each in lines]
        self.prey: Final = [
            _marks(prey.get((n // 2, n % 2 == 1), frozenset()), 256) for n in range(512)
        ]
        self.partners: Final = _marks(partners, 256)
        self.special: Final = _marks(special, len(lines))
        self.least: Final = least
        self.edge: Final = edge

    def among(self, placement: bytes, moves: list[Move]) -> list[int]:
        """Their places in the list."""
        found: list[int] = []
        for index in range(len(moves)):
            move = moves[index]
            piece, target = move.piece, move.target
            if piece is None or target is None:
                continue
            prey = self.prey[2 * piece.code + (1 if move.origin is None else 0)]
            for line in self.lines[target]:
                if prey[placement[line[0]]] != 0 and (
                    move.victims or self._may_close(placement, line, prey)
                ):
                    found.append(index)
                    break
        return found

    def _may_close(self, placement: bytes, line: list[int], prey: bytes) -> bool:
        count = 0
        for cell in line:
            if self.special[cell] != 0:
                return True
            if prey[placement[cell]] == 0:
                return count >= self.least and self.partners[placement[cell]] != 0
            count += 1
        return self.edge


def _marks(chosen: set[int] | frozenset[int], size: int) -> bytes:
    return bytes([n in chosen for n in range(size)]) if chosen else bytes(size)
