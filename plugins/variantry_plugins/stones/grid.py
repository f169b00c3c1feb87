"""Groups and liberties on a placement; compiled where possible."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from variantry import Move, Variant

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

_VACANT: Final = b"\1".ljust(256, b"\0")


@final
class Grid:
    """Each cell's neighbours, and `owners`, which maps a piece's code to its team's number.

    The teams are numbered from 1, and an empty cell has 0.
    """

    def __init__(self, variant: Variant) -> None:
        board = variant.board
        self.size: Final[int] = len(board.cells)
        self.neighbours: Final[list[list[int]]] = [sorted(board.neighbours(c)) for c in board.cells]
        self.row: Final[int] = board.files  # on most boards, the cell above is this much further
        self.joins: Final = bytes(  # 1 if the next cell is a neighbour, and 2 if the one above is
            [(c + 1 in near) + 2 * (c + self.row in near) for c, near in enumerate(self.neighbours)]
        )
        self.padding: Final = bytes(self.row)
        owners = bytearray(256)
        numbers = {side: n for n, team in enumerate(variant.teams, 1) for side in team}
        for piece in variant.pieces():
            owners[piece.code] = numbers[piece.side] if piece.side else 255
        self.owners: Final = bytes(owners)

    def block(self, placement: bytes, start: int) -> list[int]:
        """The group or the empty region that holds `start`."""
        owner = self.owners[placement[start]]
        cells = [start]
        seen = {start}
        for cell in cells:
            for other in self.neighbours[cell]:
                if self.owners[placement[other]] == owner and other not in seen:
                    seen.add(other)
                    cells.append(other)
        return cells

    def blocks(self, placement: bytes) -> list[list[int]]:
        """Every group and every empty region."""
        found: list[list[int]] = []
        seen: set[int] = set()
        for cell in range(self.size):
            if cell not in seen:
                found.append(self.block(placement, cell))
                seen.update(found[-1])
        return found

    def border(self, cells: list[int]) -> set[int]:
        """The cells next to these, and not among them."""
        return {other for cell in cells for other in self.neighbours[cell]}.difference(cells)

    def has_liberty(self, placement: bytes, start: int) -> bool:
        """Whether the group on `start` has a liberty."""
        for other in self.neighbours[start]:
            if placement[other] == 0:
                return True
        owner = self.owners[placement[start]]
        cells = [start]
        seen = {start}
        for cell in cells:
            for other in self.neighbours[cell]:
                code = placement[other]
                if code == 0:
                    return True
                if self.owners[code] == owner and other not in seen:
                    seen.add(other)
                    cells.append(other)
        return False

    def captured_by(self, placement: bytes, cell: int) -> list[int]:
        """The stones of the enemy groups beside `cell` that have no liberty."""
        owner = self.owners[placement[cell]]
        stones: list[int] = []
        for other in self.neighbours[cell]:
            code = placement[other]
            if (
                code != 0
                and self.owners[code] != owner
                and other not in stones
                and not self.has_liberty(placement, other)
            ):
                stones += self.block(placement, other)
        return stones

    def takes_nothing(self, placement: bytes, cell: int) -> bool:
        """Whether the stone on `cell` and all the groups beside it have a liberty."""
        return self.has_liberty(placement, cell) and not self.captured_by(placement, cell)

    def first_added_stone(self, more: bytes, fewer: bytes, owner: int) -> int:
        """The first cell where `more` has a stone of `owner` and `fewer` does not.

        It is -1 if there is none, or if `more` lacks any of that side's stones in `fewer`.
        """
        first = -1
        for cell in range(self.size):
            if more[cell] != fewer[cell]:
                if self.owners[fewer[cell]] == owner:
                    return -1
                if first < 0 and self.owners[more[cell]] == owner:
                    first = cell
        return first

    def without_suicides(
        self, placement: bytes, moves: list[Move], owner: int, lone_only: bool
    ) -> list[Move]:
        """The moves, without those that place a stone whose group would have no liberty."""
        vacant, joins = placement.translate(_VACANT) + self.padding, self.joins
        row: i64 = self.row
        size: i64 = self.size
        known = bytearray(self.size)
        suicides: list[int] = []
        behind: i64 = 0
        here: i64 = vacant[0]
        for cell in range(size):
            # Most empty cells have an empty neighbour beside or above them, and so a liberty. Bit
            # operations test that without a branch, which the processor would often mispredict.
            joined: i64 = joins[cell]
            ahead: i64 = vacant[cell + 1]
            above: i64 = vacant[cell + row]
            if here > behind | ahead & joined | above & joined >> 1 and not self._can_be_placed(
                placement, cell, owner, lone_only, known
            ):
                suicides.append(cell)
            behind, here = here & joined, ahead
        return _not_placing_on(moves, suicides, self.size) if suicides else moves

    def _can_be_placed(
        self, placement: bytes, cell: int, owner: int, lone_only: bool, known: bytearray
    ) -> bool:
        neighbours = self.neighbours[cell]
        for other in neighbours:
            if placement[other] == 0:
                return True
        for other in neighbours:
            if self.owners[placement[other]] == owner:
                if lone_only or self._liberties_up_to_two(placement, other, known) > 1:
                    return True
            elif self._liberties_up_to_two(placement, other, known) == 1:
                return True
        return False

    def _liberties_up_to_two(self, placement: bytes, start: int, known: bytearray) -> int:
        """1 for a group in atari, else 2. `known` keeps the answer for each stone looked at."""
        if known[start] != 0:
            return known[start]
        owner = self.owners[placement[start]]
        liberty = -1
        count = known[start] = 1
        cells = [start]
        for cell in cells:
            for other in self.neighbours[cell]:
                code = placement[other]
                if code == 0:
                    if liberty >= 0 and liberty != other:
                        count = 2
                    liberty = other
                elif self.owners[code] == owner:
                    if known[other] == 0:
                        known[other] = 1
                        cells.append(other)
                    elif known[other] == 2:
                        count = 2
            if count == 2:
                for stone in cells:
                    known[stone] = 2
                break
        return count

    def without_eye_fills(self, placement: bytes, moves: list[Move], owner: int) -> list[Move]:
        """The moves that do not fill an eye of `owner`, or the pass if there are none.

        An eye here is a point whose neighbours are all `owner`'s stones, with no group in atari.
        """
        kept: list[Move] = []
        for move in moves:
            cell = move.target
            if cell is not None and not self.is_eye(placement, cell, owner):
                kept.append(move)
        return kept or [move for move in moves if move.target is None]

    def is_eye(self, placement: bytes, cell: int, owner: int) -> bool:
        for other in self.neighbours[cell]:
            if self.owners[placement[other]] != owner:
                return False
        filled = placement[:cell] + bytes([255]) + placement[cell + 1 :]
        for other in self.neighbours[cell]:
            if not self.has_liberty(filled, other):
                return False
        return True


def _not_placing_on(moves: list[Move], cells: list[int], size: int) -> list[Move]:
    marks = bytearray(size)
    for cell in cells:
        marks[cell] = 1
    banned, kept = bytes(marks), moves.copy()
    index: i64 = -len(moves)  # from the end, which a removal does not shift
    for move in moves:
        target = move.target
        if target is not None and banned[target] != 0 and move.origin is None:
            kept.pop(index)
        index += 1
    return kept
