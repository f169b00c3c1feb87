"""For rules whose options give directions in Betza notation: those directions in words."""

from collections.abc import Iterable
from typing import NamedTuple

from variantry import Betza, Leg, Variant

from .directions import directions, is_step
from .phrases import cell_word, place, series


class Reach(NamedTuple):
    """Legs that go equally far from the same zone. `start` is that zone in words, or empty."""

    ways: str
    limit: int
    is_step: bool
    start: str

    def subject(self, name: str) -> str:
        return f"From {self.start}, a {name}" if self.start else f"A {name}"


def _starts(variant: Variant, moves: Betza, sides: Iterable[str]) -> dict[str, list[Leg]]:
    found: dict[str, list[Leg]] = {}
    for way in (way for way in moves if way.legs):
        start = "" if way.origins is None else place(variant, way.origins, sides)
        found.setdefault(start, []).extend(way.legs)
    return found


def reaches(variant: Variant, moves: Betza, sides: Iterable[str]) -> list[Reach]:
    groups: dict[tuple[int, bool, str], list[Leg]] = {}
    for start, legs in _starts(variant, moves, sides).items():
        for leg in legs:
            groups.setdefault((leg.limit, is_step(variant.board, leg.leap), start), []).append(leg)
    return [Reach(directions(variant, legs), *key) for key, legs in groups.items()]


def which_ways(variant: Variant, moves: Betza, sides: Iterable[str]) -> str:
    """For a rule that takes no notice of distances: "forward, or diagonally (only from file a)"."""
    parts = [
        directions(variant, legs) + f" (only from {start})" * bool(start)
        for start, legs in _starts(variant, moves, sides).items()
    ]
    return ", or ".join(parts) or "in no direction"


def distance(variant: Variant, reach: Reach) -> str:
    """Such as "one square" or "up to 3 leaps"."""
    unit = cell_word(variant) if reach.is_step else "leap"
    far = "any distance" if reach.is_step else "any number of leaps"
    return {0: far, 1: f"one {unit}"}.get(reach.limit, f"up to {reach.limit} {unit}s")


def how_far(variant: Variant, moves: Betza, sides: Iterable[str]) -> str:
    """Where the nearest piece may stand, as in "one square away (backward)"."""
    parts = []
    for reach in reaches(variant, moves, sides):
        notes = [reach.ways.replace("by a leap of ", "")]
        notes += ["with no piece between"] * (reach.limit != 1)
        notes += [f"only from {reach.start}"] * bool(reach.start)
        parts.append(f"{distance(variant, reach)} away ({', '.join(notes)})")
    return series(parts) if parts else "nowhere"
