"""The sets that can tell quickly whether they hold one cell; compiled where possible."""

from __future__ import annotations

from typing import Any, Final, final

from .cells import RayTable, as_cells, cells_in, holding, spread
from .facts import Facts
from .parts import CHEAP, FEW, MANY, Joined, Part, both, either, negated

_NONE: Final[list[int]] = []
_SINGLE: Final = [[cell] for cell in range(1024)]
_YES: Final = ord("1")


@final
class Zone(Part):
    def __init__(self, cells: int, size: int) -> None:
        super().__init__(False, False)
        self.whole: Final = cells
        self.listed: Final = cells_in(cells)
        self.table: Final = f"{cells:0{size}b}"[::-1].encode()
        self.size, self.cost = len(self.listed), 1

    def value(self, facts: Facts) -> Any:
        return self.whole

    def has(self, facts: Facts, cell: int) -> bool:
        return self.table[cell] == _YES

    def cells(self, facts: Facts) -> list[int]:
        return self.listed


@final
class Holding(Part):
    """The cells with certain pieces. `marks` has a digit for each code."""

    def __init__(self, marks: bytes) -> None:
        super().__init__(False, True)
        self.marks: Final = marks
        self.cost = 1

    def value(self, facts: Facts) -> Any:
        return holding(facts.placement, self.marks)

    def holds(self, facts: Facts) -> bool:
        return _YES in facts.placement.translate(self.marks)

    def has(self, facts: Facts, cell: int) -> bool:
        return self.marks[facts.placement[cell]] == _YES

    def cells(self, facts: Facts) -> list[int]:
        digits, found = facts.placement.translate(self.marks), []
        cell = digits.find(_YES)
        while cell >= 0:
            found.append(cell)
            cell = digits.find(_YES, cell + 1)
        return found

    def has_origin(self, facts: Facts, cell: int) -> bool | None:
        piece = None if facts.move is None else facts.move.piece
        return None if piece is None or facts.is_after else self.marks[piece.code] == _YES


class Listed(Part):
    """A set whose few cells are quickest to list."""

    def value(self, facts: Facts) -> Any:
        return as_cells(self.cells(facts))

    def holds(self, facts: Facts) -> bool:
        return len(self.cells(facts)) > 0


@final
class End(Listed):
    """The move's origin, or else its target."""

    def __init__(self, is_origin: bool) -> None:
        super().__init__(True, False)
        self.is_origin: Final = is_origin
        self.size = self.cost = 1

    def cell(self, facts: Facts) -> int:
        move = facts.move
        cell = None if move is None else move.origin if self.is_origin else move.target
        return -1 if cell is None else cell

    def has(self, facts: Facts, cell: int) -> bool:
        return cell == self.cell(facts)

    def cells(self, facts: Facts) -> list[int]:
        cell = self.cell(facts)
        return _NONE if cell < 0 else _SINGLE[cell]


@final
class Captured(Listed):
    def __init__(self) -> None:
        super().__init__(True, True)
        self.size = self.cost = 2  # as a rule
        self.may_repeat = True

    def has(self, facts: Facts, cell: int) -> bool:
        return cell in self.cells(facts)

    def cells(self, facts: Facts) -> list[int]:
        move = facts.move
        if move is None or not move.captures:
            return _NONE
        aim, target = move.aim, move.target
        if not move.victims:
            return _NONE if aim is None else _SINGLE[aim]
        # Such a move does not say if its target is empty.
        code = 0 if target is None or target == move.origin else facts.before().placement[target]
        if (
            target is None
            or code == 0
            or (move.piece and facts.geometry.pieces[code].side == move.piece.side)
        ):
            return list(move.victims)
        return [*move.victims, target]

    def is_met(self, facts: Facts) -> bool | None:
        return facts.move is not None and facts.move.captures


@final
class Both(Joined):
    """The smaller set comes first."""

    def __init__(self, parts: list[Part]) -> None:
        super().__init__(parts)
        self.cost = _cost(self, self.first.cost + self.last.cost)
        self.size = self.first.size if self.last.cost <= CHEAP or self.first.size < 2 else MANY
        self.may_repeat = self.first.may_repeat

    def value(self, facts: Facts) -> Any:
        if self.size <= FEW:
            return as_cells(self.cells(facts))
        cells: int = self.first.kept(facts)
        return cells and cells & self.last.kept(facts)

    def holds(self, facts: Facts) -> bool:
        if self.size > FEW:
            return bool(self.kept(facts))
        for cell in self.first.cells(facts):
            if self.last.has(facts, cell):
                return True
        return False

    def has(self, facts: Facts, cell: int) -> bool:
        if self.first.cost + self.last.cost > CHEAP:
            return super().has(facts, cell)
        return self.first.has(facts, cell) and self.last.has(facts, cell)

    def cells(self, facts: Facts) -> list[int]:
        if self.size > FEW:
            return super().cells(facts)
        return [cell for cell in self.first.cells(facts) if self.last.has(facts, cell)]

    def is_met(self, facts: Facts) -> bool | None:
        first = self.first
        if isinstance(first, End) and first.cell(facts) >= 0:
            cell = first.cell(facts)
            if first.is_origin or not self.reads_view:
                return self.last.has_origin(facts, cell)
        if first.is_met(facts) is False or self.last.is_met(facts) is False:
            return False
        return super().is_met(facts)

    def has_origin(self, facts: Facts, cell: int) -> bool | None:
        return both(self.first.has_origin(facts, cell), self.last.has_origin(facts, cell))


@final
class Either(Joined):
    def __init__(self, parts: list[Part]) -> None:
        super().__init__(parts)
        self.cost = _cost(self, self.first.cost + self.last.cost)
        self.size = self.first.size + self.last.size
        self.may_repeat = True

    def value(self, facts: Facts) -> Any:
        return self.first.kept(facts) | self.last.kept(facts)

    def holds(self, facts: Facts) -> bool:
        return self.first.holds(facts) or self.last.holds(facts)

    def has(self, facts: Facts, cell: int) -> bool:
        if self.first.cost + self.last.cost > CHEAP:
            return super().has(facts, cell)
        return self.first.has(facts, cell) or self.last.has(facts, cell)

    def cells(self, facts: Facts) -> list[int]:
        if self.size > FEW:
            return super().cells(facts)
        return self.first.cells(facts) + self.last.cells(facts)

    def is_met(self, facts: Facts) -> bool | None:
        return either(self.first.is_met(facts), self.last.is_met(facts))

    def has_origin(self, facts: Facts, cell: int) -> bool | None:
        return either(self.first.has_origin(facts, cell), self.last.has_origin(facts, cell))


@final
class Others(Joined):
    def __init__(self, parts: list[Part], everywhere: int) -> None:
        super().__init__(parts)
        self.everywhere: Final = everywhere
        self.cost = self.first.cost

    def value(self, facts: Facts) -> Any:
        return self.everywhere ^ self.first.kept(facts)

    def has(self, facts: Facts, cell: int) -> bool:
        return not self.first.has(facts, cell)

    def has_origin(self, facts: Facts, cell: int) -> bool | None:
        return negated(self.first.has_origin(facts, cell))


@final
class Near(Joined):
    """The cells that a table gives for those of a set, such as their neighbours."""

    def __init__(
        self, parts: list[Part], table: list[int], to: list[list[int]], of: list[list[int]]
    ) -> None:
        super().__init__(parts)
        self.table: Final = table
        self.to: Final = to
        self.of: Final = of  # the cells whose entries hold each cell
        self.looks: Final = self.first.cost * max(map(len, of))
        self.cost = _cost(self, self.looks)
        self.size = min(MANY, self.first.size * max(1, *map(len, to)))
        self.may_repeat = self.first.size > 1

    def value(self, facts: Facts) -> Any:
        return spread(self.first.cells(facts), self.table)

    def has(self, facts: Facts, cell: int) -> bool:
        if self.looks > CHEAP:
            return super().has(facts, cell)
        for other in self.of[cell]:
            if self.first.has(facts, other):
                return True
        return False

    def cells(self, facts: Facts) -> list[int]:
        if self.size > FEW:
            return super().cells(facts)
        cells = self.first.cells(facts)
        return self.to[cells[0]] if len(cells) == 1 else [c for at in cells for c in self.to[at]]

    def is_met(self, facts: Facts) -> bool | None:
        return False if self.first.is_met(facts) is False else super().is_met(facts)


@final
class Reached(Part):
    """Where the rays from the cells of a set can land."""

    def __init__(self, starts: Part, table: RayTable) -> None:
        super().__init__(starts.reads_move, True)
        self.starts: Final = starts
        self.table: Final = table
        self.looks: Final = 30 + 4 * starts.cost
        self.cost = _cost(self, self.looks)
        self.size = FEW if starts.size == 1 else MANY
        self.may_repeat = True

    def value(self, facts: Facts) -> Any:
        return as_cells(self.cells(facts))

    def has(self, facts: Facts, cell: int) -> bool:
        if self.looks > CHEAP:
            return super().has(facts, cell)
        placement = facts.placement
        if self.starts.size <= 4:
            for start in self.starts.cells(facts):
                if self.table.lands(placement, start, cell):
                    return True
            return False
        start = self.table.next_source(placement, 0, cell)
        while start >= 0 and not self.starts.has(facts, start):
            start = self.table.next_source(placement, start + 1, cell)
        return start >= 0

    def cells(self, facts: Facts) -> list[int]:
        starts = self.starts.cells(facts)
        if self.starts.may_repeat:
            starts = list(dict.fromkeys(starts))
        return self.table.landings(facts.placement, starts)


@final
class Connected(Joined):
    def __init__(self, parts: list[Part], beside: list[list[int]]) -> None:
        super().__init__(parts)
        self.beside: Final = beside

    def value(self, facts: Facts) -> Any:
        is_costly = self.last.cost > CHEAP
        through = Zone(self.last.kept(facts), len(self.beside)) if is_costly else self.last
        waiting = self.first.cells(facts).copy()
        digits = bytearray(b"0" * len(self.beside))
        for cell in waiting:
            digits[cell] = _YES
        while waiting:
            for near in self.beside[waiting.pop()]:
                if digits[near] != _YES and through.has(facts, near):
                    digits[near] = _YES
                    waiting.append(near)
        return int(digits[::-1], 2)


@final
class SameKind(Part):
    """`kinds` has a number for each code, which is 0 only for an empty cell."""

    def __init__(self, models: Part, kinds: bytes) -> None:
        super().__init__(models.reads_move, True)
        self.models: Final = models
        self.kinds: Final = kinds
        self.cost = _cost(self, models.size * models.cost)

    def value(self, facts: Facts) -> Any:
        placement, kinds = facts.placement, self.kinds
        wanted = {kinds[placement[cell]] for cell in self.models.cells(facts)} - {0}
        return as_cells([at for at in range(len(placement)) if kinds[placement[at]] in wanted])

    def has(self, facts: Facts, cell: int) -> bool:
        if self.models.size * self.models.cost > CHEAP:
            return super().has(facts, cell)
        kind = self.kinds[facts.placement[cell]]
        for model in self.models.cells(facts) if kind else _NONE:
            if self.kinds[facts.placement[model]] == kind:
                return True
        return False


@final
class OnlyIf(Joined):
    def __init__(self, parts: list[Part]) -> None:
        super().__init__(parts)
        self.size, self.may_repeat = self.last.size, self.last.may_repeat

    def value(self, facts: Facts) -> Any:
        return self.last.kept(facts) if self.first.holds(facts) else 0

    def cells(self, facts: Facts) -> list[int]:
        return self.last.cells(facts) if self.first.holds(facts) else _NONE

    def holds(self, facts: Facts) -> bool:
        return self.first.holds(facts) and self.last.holds(facts)

    def is_met(self, facts: Facts) -> bool | None:
        return both(self.first.is_met(facts), self.last.is_met(facts))


def _cost(part: Part, looks: int) -> int:
    """If it takes too many looks, the whole set is worked out. So no cost can multiply far."""
    return looks if looks <= CHEAP else part.cost
