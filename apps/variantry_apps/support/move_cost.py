"""What a move of a variant costs beside one of chess, and which rule takes the time."""

import sys
import time
from collections import defaultdict
from random import Random
from types import FrameType

import variantry
from variantry import Rule, Variant

_PLIES = 600
_SECONDS = 0.4
_WORTH_NAMING = 3


def cost_in_words(variant: Variant) -> str:
    times = seconds_a_ply(variant) / seconds_a_ply(variantry.load("chess"))
    text = f"a move costs {times:.{int(times < 10)}f} times as much as in chess"
    rule = slowest_rule(variant) if times >= _WORTH_NAMING else None
    return f"{text}; rules.{rule} takes the most time" if rule else text


def seconds_a_ply(variant: Variant) -> float:
    """The same games are played three times, since the first fills the variant's table of moves."""
    plies, took = _play(variant, _PLIES), []
    for _ in range(2):
        began = time.perf_counter()
        count = _play(variant, plies)
        took.append((time.perf_counter() - began) / count)
    return min(took)


def _play(variant: Variant, most: int) -> int:
    """Returns the number of plies, which is less than `most` if the time runs out."""
    random, stop, position = Random(0), time.perf_counter() + _SECONDS, variant.start(0)
    for plies in range(1, most):
        if position.outcome() or plies % 150 == 0:
            position = variant.start(plies)
        position = position.played_out(random, 1)
        if time.perf_counter() > stop:
            return plies
    return most


def slowest_rule(variant: Variant) -> str | None:
    """A rule is charged for all that its hooks call, but not for other rules among that."""
    spent, inside = defaultdict[str, float](float), list[tuple[FrameType, str]]()
    last = time.perf_counter()

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal last
        if inside:
            spent[inside[-1][1]] += time.perf_counter() - last
        # `isinstance` would run code of the object, which may not be ready yet.
        if event == "call" and issubclass(type(frame.f_locals.get("self")), Rule):
            inside.append((frame, frame.f_locals["self"].key))
        elif event == "return" and inside and inside[-1][0] is frame:
            inside.pop()
        last = time.perf_counter()

    former = sys.getprofile()
    sys.setprofile(watch)
    try:
        _play(variant, _PLIES)
    finally:
        sys.setprofile(former)
    return max(spent, key=spent.__getitem__, default=None)
