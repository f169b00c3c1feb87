"""How a piece moves, in words, worked out from its definition."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from variantry import Leg, Variant

from ..support.phrases import place, series


def in_words(variant: Variant, name: str) -> str:
    kind = variant.kinds[name]
    sentences = []
    for way in kind.moves:
        subject = "It" if way.origins is None else f"From {place(variant, way.origins)} it"
        for _, group in groupby(way.legs, _sentence_key):
            legs = list(group)
            ending = "" if way.targets is None else f", ending on {place(variant, way.targets)}"
            sentences.append(f"{subject} {_movement(variant, legs, way.blocked_at)}{ending}.")
    if kind.within is not None:
        sentences.append(f"It never leaves {place(variant, kind.within)}.")
    return " ".join(sentences) or "It does not move."


def _sentence_key(leg: Leg) -> tuple[object, ...]:
    """Legs that differ only in their direction share one sentence."""
    return leg.limit, leg.moves, leg.captures, leg.blockable, leg.modifiers, _is_step(leg)


def _is_step(leg: Leg) -> bool:
    return max(abs(leg.right), abs(leg.up)) == 1


def _movement(variant: Variant, legs: Sequence[Leg], blocked_at: str | None) -> str:
    leg, leaps = legs[0], {(leg.right, leg.up) for leg in legs}
    cell = "point" if variant.display.style == "lines" else "square"
    verb = "captures" if not leg.moves else "moves or captures"
    if not leg.captures:
        verb = "moves, without capturing,"
    if _is_step(leg):
        distance = {0: "any distance ", 1: f"one {cell} "}.get(
            leg.limit, f"up to {leg.limit} {cell}s "
        )
        text = ("" if leg.modifiers and leg.limit <= 1 else distance) + _directions(leaps)
    else:
        distance = {0: "any number of leaps", 1: "a leap"}.get(
            leg.limit, f"up to {leg.limit} leaps"
        )
        text = f"by {distance} of {series(_leaps(leaps))}"
        text += "" if leg.limit == 1 else ", all in the same direction"
        if leg.blockable:
            text += f", unless a piece is in its way{f' (its {blocked_at})' if blocked_at else ''}"
    rules = filter(None, map(variant.rule, variant.definition().get("rules", ())))
    hints = [rule.modifiers[m] for rule in rules for m in leg.modifiers if m in rule.modifiers]
    return f"{verb} {text}" + (f", but it {series(hints, 'and')}" if hints else "")


def _directions(steps: set[tuple[int, int]]) -> str:
    if len(steps) == 8:
        return "in any direction"
    words = []
    for name, family in (
        ("along a rank or file", {(0, 1), (0, -1), (1, 0), (-1, 0)}),
        ("forward", {(0, 1)}),
        ("backward", {(0, -1)}),
        ("sideways", {(1, 0), (-1, 0)}),
        ("left", {(-1, 0)}),
        ("right", {(1, 0)}),
        ("diagonally", {(1, 1), (1, -1), (-1, 1), (-1, -1)}),
        ("diagonally forward", {(1, 1), (-1, 1)}),
        ("diagonally backward", {(1, -1), (-1, -1)}),
        ("forward left", {(-1, 1)}),
        ("forward right", {(1, 1)}),
        ("backward left", {(-1, -1)}),
        ("backward right", {(1, -1)}),
    ):
        if family <= steps:
            words.append(name)
            steps = steps - family
    return series(words)


def _leaps(leaps: set[tuple[int, int]]) -> Iterator[str]:
    def shape(leap: tuple[int, int]) -> list[int]:
        return sorted(map(abs, leap), reverse=True)

    for (long, short), group in groupby(sorted(sorted(leaps, reverse=True), key=shape), shape):
        own = list(group)
        if short in (0, long):
            yield f"{long} {_directions({(right // long, up // long) for right, up in own})}"
        elif len(own) == 8:
            yield f"{long} by {short} in any direction"
        else:
            for right, up in own:
                both = (-right, up) in own
                if right > 0 or not both:
                    side = "sideways" if both else "right" if right > 0 else "left"
                    yield f"{abs(up)} {'forward' if up > 0 else 'back'} and {abs(right)} {side}"
