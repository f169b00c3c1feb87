"""The tables that a variant's conditions need."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from weakref import WeakValueDictionary

from variantry import Ray, Variant

from ..support.lines import touching_leaps
from .cells import Rays, RayTable, as_cells, cells_in, marking
from .parts import FAR

_shared: WeakValueDictionary[int, "Geometry"] = WeakValueDictionary()


def geometry_of(variant: Variant) -> "Geometry":
    """The one that all the variant's rules share."""
    return _shared.get(id(variant)) or _shared.setdefault(id(variant), Geometry(variant))


class Geometry:
    """A variant's tables, each made when a condition first needs it."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self.board = variant, variant.board
        self.everywhere = (1 << len(variant.board.cells)) - 1
        self.pieces = {piece.code: piece for piece in variant.pieces()}
        self.marks = cache(lambda kinds, sides: marking(self.codes(kinds, sides)))
        self.near = cache(self._near)
        self.distances = cache(self._distances)

    def codes(self, kinds: Collection[str] | None, sides: Collection[str] | None) -> set[int]:
        pieces = self.variant.pieces(kinds)
        return {piece.code for piece in pieces if sides is None or piece.side in sides}

    @cached_property
    def kinds(self) -> bytes:
        names = list(self.variant.kinds)
        return bytes([0, *(1 + names.index(piece.name) for piece in self.pieces.values())])

    @cached_property
    def attacks(self) -> RayTable:
        return RayTable(len(self.board.cells), len(self.pieces) + 1, self._attacks)

    def _attacks(self, code: int, cell: int) -> Rays:
        variant, piece = self.variant, self.pieces[code]
        kind = variant.kinds[piece.name]
        rays: list[Ray] = variant.rays(piece, cell, kind.moves)
        for add_rays in variant.hooks("add_rays").values():
            rays += (r for r in add_rays(piece, cell) or () if r.gate is None and r.victims is None)
        allowed = set(kind.within[piece.side] if kind.within else self.board.cells) - {cell}
        return Rays([ray.first for ray in rays if ray.captures], allowed)

    def _near(self, name: str) -> tuple[list[int], list[list[int]], list[list[int]]]:
        """The table of that name, the same as lists, and the cells whose entries hold each cell."""
        table: list[int] = getattr(self, name)
        lists, sources = list(map(cells_in, table)), [list[int]() for _ in table]
        for cell, others in enumerate(lists):
            for other in others:
                sources[other].append(cell)
        return table, lists, sources

    def _distances(self, start: int) -> list[int]:
        """How many steps of a king each cell is away."""
        touching, steps, cells = self.near("touching")[1], {start: 0}, [start]
        for cell in cells:
            new = [near for near in touching[cell] if near not in steps]
            steps |= dict.fromkeys(new, steps[cell] + 1)
            cells += new
        return [steps.get(cell, FAR) for cell in self.board.cells]

    @cached_property
    def touching(self) -> list[int]:
        return [as_cells(self.board.neighbours(cell, diagonal=True)) for cell in self.board.cells]

    @cached_property
    def around(self) -> list[int]:
        return [near | 1 << cell for cell, near in enumerate(self.touching)]

    @cached_property
    def beside(self) -> list[int]:
        return [as_cells(self.board.neighbours(cell)) for cell in self.board.cells]

    @cached_property
    def below(self) -> list[int]:
        down = (0, 0, -1) if len(self.board.edges[0]) == 3 else (0, -1)
        return [as_cells([self.board.step(cell, *down)]) for cell in self.board.cells]

    @cached_property
    def files(self) -> list[int]:
        return self._sharing(self.board.file)

    @cached_property
    def ranks(self) -> list[int]:
        return self._sharing(self.board.rank)

    def _sharing(self, line_of: Callable[[int], int]) -> list[int]:
        lines: dict[int, int] = {}
        for cell in self.board.cells:
            lines[line_of(cell)] = lines.get(line_of(cell), 0) | 1 << cell
        return [lines[line_of(cell)] for cell in self.board.cells]

    @cached_property
    def lines(self) -> list[list[list[int]]]:
        """For each cell, those in each direction in which a row may run."""
        board = self.board
        return [[board.line(at, *leap) for leap in touching_leaps(board)] for at in board.cells]
