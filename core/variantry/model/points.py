"""A board of points, on which pieces go along the lines that join them."""

from collections.abc import Sequence
from math import gcd

from .lattice import Lattice, Leap, Place, Point

Spot = tuple[int, int]  # a file and a rank
_FINENESS = 8  # a direction is known to within about 7 degrees


class Points(Lattice):
    """`across` and `up` say where each file and each rank is drawn. A line that ends where it began
    is a ring.

    The leap from a point to the next on a line is the shortest pair of whole numbers that points
    that way. A multiple of it goes on along the same line, even round a bend.
    """

    name = "points"
    colours = 1

    def __init__(
        self, across: Sequence[float], up: Sequence[float], lines: Sequence[Sequence[Spot]]
    ) -> None:
        super().__init__(len(across), len(up))
        self._across, self._up, self._joined = across, up, lines
        self._onward: dict[tuple[Spot, Leap], Sequence[Spot]] = {}
        for line in (way for each in lines for way in (each, each[::-1])):
            is_ring = line[0] == line[-1]
            for index, spot in enumerate(line[:-1]):
                rest = [*line[index + 1 :], *line[1:index]][: len(line) - 2] if is_ring else None
                self._add(spot, rest or line[index + 1 :])
        turns = {(1, 0), *(leap for _, leap in self._onward)}
        for _ in range(3):  # so that a side may face any way
            turns |= {(up, -right) for right, up in turns}
        self._units = sorted(turns, key=self._angle)

    def _add(self, spot: Spot, rest: Sequence[Spot]) -> None:
        (x, y), (next_x, next_y) = self.centre(*spot), self.centre(*rest[0])
        size = max(abs(next_x - x), abs(next_y - y)) / _FINENESS
        right, up = round((next_x - x) / size), round((next_y - y) / size)
        while (spot, _unit((right, up))) in self._onward:  # two lines leave the same way
            right, up = 1000 * right + up, 1000 * up - right
        self._onward[spot, _unit((right, up))] = rest

    def step(self, place: Place, leap: Leap) -> Place | None:
        return next(iter(self._line(place, leap)), None)

    def _line(self, place: Place, leap: Leap) -> list[Place]:
        times = 0 if any(leap[2:]) else gcd(*leap[:2])
        rest = self._onward.get((place[:2], _unit(leap)), ()) if times else ()
        return [(*spot, 0) for spot in rest[times - 1 :: times or 1]]

    def centre(self, file: int, rank: int) -> Point:
        return self._across[file], self._up[rank]

    def colour(self, place: Place) -> int:
        return 0

    def _leaps(self, shape: Leap) -> dict[Leap, list[Leap]]:
        steps = range(1, shape[0] + 1)
        ways: list[list[Leap]] = [[(n * x, n * y) for n in steps] for x, y in self._units]
        return {} if any(shape[1:]) else {way[-1]: way[:-1] for way in ways}

    def _shape(self, leap: Leap) -> Leap:
        return gcd(*leap), 0


def _unit(leap: Leap) -> Leap:
    times = gcd(*leap[:2])
    return leap[0] // times, leap[1] // times
