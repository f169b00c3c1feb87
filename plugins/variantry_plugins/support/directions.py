"""Directions and leaps in words, on any lattice. They are as the moving side sees them."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, permutations, product

from variantry import Board, Leg, Variant

from .phrases import series

Leap = tuple[int, ...]


def is_cubic(board: Board) -> bool:
    return len(board.edges[0]) == 3


def has_points(board: Board) -> bool:
    return board.lattice.name == "points"


def is_hexagonal(board: Board) -> bool:
    return len(board.edges) == 6 and not is_cubic(board)


def directions(variant: Variant, legs: Iterable[Leg]) -> str:
    """Which ways these legs go, such as "diagonally" or "forward or sideways"."""
    board, leaps = variant.board, {leg.leap for leg in legs}
    if has_points(board):
        return _along_lines(board, leaps)
    steps = {leap for leap in leaps if is_step(board, leap)}
    parts = [step_words(board, steps)] if steps else []
    return series(parts + [f"by a leap of {words}" for words in leap_words(board, leaps - steps)])


def _along_lines(board: Board, leaps: Collection[Leap]) -> str:
    parts = []
    for length in sorted({math.gcd(*leap) for leap in leaps}):
        own = [leap for leap in leaps if math.gcd(*leap) == length]
        ways = dict.fromkeys(
            "forward" if up > 0 else "backward" if up else "right" if right > 0 else "left"
            for right, up in own
        )
        way = "" if len(own) == len(board.edges) else f"{series(ways)} "
        parts.append(f"by a leap of {length} points " * (length > 1) + f"{way}along a line")
    return series(parts)


def is_step(board: Board, leap: Leap) -> bool:
    return _whole(board, leap) in board.edges + board.corners


def step_words(board: Board, steps: Collection[Leap]) -> str:
    if has_points(board):
        return _along_lines(board, steps)
    left, words = {_whole(board, step) for step in steps}, []
    is_flat = len(board.edges) == 4
    diagonal = {leap for leap in board.corners if not all(leap) or not is_cubic(board)}
    families = [
        ("along a rank or file" if is_flat else "straight", set(board.edges)),
        ("diagonally", diagonal),
        ("through a corner", set(board.corners) - diagonal),
    ]
    if is_flat and len(left) == 8:
        return "along a rank, file or diagonal"
    for name, family in families:
        if family and family <= left:
            words.append(name)
        elif own := family & left:
            kind = "" if name[0] == "a" or (name[0] == "s" and is_cubic(board)) else f"{name} "
            words += (kind + way for way in _ways(board, own))
    return ", or ".join(words) if any(" or " in each for each in words) else series(words)


def _ways(board: Board, leaps: Collection[Leap]) -> list[str]:
    """Such as "forward left". A pair that differs only in left and right is named once."""
    signs = {tuple((part > 0) - (part < 0) for part in _vector(board, leap)) for leap in leaps}
    found = []
    for right, up, rise in sorted(signs, key=lambda way: (-way[2], -way[1], way[0])):
        main = [("", "forward", "backward")[up], ("", "up", "down")[rise]]
        across = ("", "right", "left")[right]
        is_pair = right and (-right, up, rise) in signs
        if right and up and is_hexagonal(board):
            main, across = (
                [f"to the {'front' if up > 0 else 'back'}"],
                "left or right" if is_pair else across,
            )
        elif is_pair:  # on squares, "diagonally forward" says it all
            across = "sideways" * (is_cubic(board) or not up)
        found.append((" and " if is_cubic(board) else " ").join(filter(None, [*main, across])))
    return list(dict.fromkeys(found))


def leap_words(board: Board, leaps: Collection[Leap]) -> Iterator[str]:
    """For each shape of leap, words that can follow "a leap of"."""

    if has_points(board):
        yield from [_along_lines(board, leaps).replace("by a leap of ", "")] * bool(leaps)
        return

    def shape_of(leap: Leap) -> Leap:
        return shape(board, leap)

    for lengths, group in groupby(sorted(sorted(leaps, reverse=True), key=shape_of), shape_of):
        own, size = list(group), " by ".join(str(length) for length in lengths if length)
        if len(set(lengths) - {0}) == 1:
            steps = {tuple(part // lengths[0] for part in leap) for leap in own}
            yield f"{lengths[0]} {step_words(board, steps)}"
        elif len(own) == _count(board, lengths):
            yield f"{size} in any direction"
        elif is_hexagonal(board):
            angles = sorted(round(angle(board, leap)) for leap in own)
            yield f"{size} that points {turn_words(angles)} of straight ahead"
        else:
            yield from _each_leap(board, own)


def _each_leap(board: Board, leaps: list[Leap]) -> Iterator[str]:
    for leap in leaps:
        right, up, rise = (*leap, 0)[:3]
        both = (-right, *leap[1:]) in leaps
        if right >= 0 or not both:
            across = "sideways" if both else "right" if right > 0 else "left"
            parts = (up, "forward", "back"), (right, across, across), (rise, "up", "down")
            yield series(
                (f"{abs(n)} {ahead if n > 0 else back}" for n, ahead, back in parts if n), "and"
            )


def _count(board: Board, lengths: Leap) -> int:
    """How many leaps have this shape, which is neither straight nor diagonal."""
    if not is_cubic(board):
        return 2 * len(board.edges)
    signs = product(*({length, -length} for length in lengths))
    return len({leap for signed in signs for leap in permutations(signed)})


def shape(board: Board, leap: Leap) -> Leap:
    """How far a leap goes in each direction, the longest first, as in (2, 1) for a knight."""
    if not is_hexagonal(board):
        return tuple(sorted(map(abs, _whole(board, leap)), reverse=True))
    lengths = range(2 * max(map(abs, leap)) + 1)
    square = round(math.hypot(*_vector(board, leap)) ** 2)
    pairs = [
        (a, b) for a, b in product(lengths, repeat=2) if a >= b and a * a + a * b + b * b == square
    ]
    # Two shapes can be equally long, but only one lies at this angle from an edge.
    slant = min(abs(turn(board, edge, leap)) for edge in board.edges)
    return min(
        pairs, key=lambda p: abs(math.degrees(math.atan2(p[1] * 3**0.5, 2 * p[0] + p[1])) - slant)
    )


def angle(board: Board, leap: Leap) -> float:
    """In degrees to the right of straight ahead."""
    return math.degrees(math.atan2(*_vector(board, leap)[:2]))


def turn(board: Board, one: Leap, other: Leap) -> int:
    """How many degrees to the right one turns from one leap to the other, from -179 to 180."""
    return 180 - round(180 - angle(board, other) + angle(board, one)) % 360


def turn_words(angles: Collection[int]) -> str:
    """Such as "45 or 90 degrees to the left or right"."""
    by_way: dict[str, list[str]] = {}
    for size in sorted({abs(each) for each in angles}):
        ways = ["left"] * (-size in angles) + ["right"] * (size in angles)
        by_way.setdefault(series(ways), []).append(str(size))
    return series(f"{series(sizes)} degrees to the {way}" for way, sizes in by_way.items())


def _whole(board: Board, leap: Leap) -> Leap:
    return (*leap, 0)[: len(board.edges[0])]


def _vector(board: Board, leap: Leap) -> tuple[float, float, float]:
    x, y = board.lattice.vector(leap[:2])
    return round(x, 6), round(y, 6), sum(leap[2:])
