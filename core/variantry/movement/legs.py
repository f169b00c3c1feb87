"""Turning one Betza leg into steps on the board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from ..model.betza import Leg
from ..model.board import Board
from ..model.lattice import Lattice, Leap
from ..model.steps import Step

# What a move of several legs needs to find on each cell before its last leg.
Need = tuple[int, Literal["empty", "victim", "piece"]]


@lru_cache(4096)
def turned(lattice: Lattice, leap: Leap, facing: int) -> Leap:
    """The leap for a side that faces that way. The definition's facings all fit its lattice."""
    whole = (*leap, 0)[: len(lattice._bases[0])]
    return lattice._turned(whole, facing) or whole


@lru_cache(4096)
def _shorter_leaps(lattice: Lattice, leap: Leap) -> list[Leap]:
    return lattice._leaps(lattice._shape(leap))[leap]


def _passed(board: Board, start: int, leap: Leap) -> list[int]:
    """The cells that a leap goes over."""
    cells = (board.step(start, *part) for part in _shorter_leaps(board.lattice, leap))
    return [cell for cell in cells if cell is not None]


def _stops(board: Board, leg: Leg, leap: Leap, start: int, cells: list[int]) -> list[int]:
    """Those of `cells` that the leg can reach. A hole blocks a leap that a piece would block."""
    stops = cells[: leg.limit or None]
    for count, before in enumerate([start, *stops][:-1]) if leg.blockable else ():
        if len(_passed(board, before, leap)) < len(_shorter_leaps(board.lattice, leap)):
            return stops[:count]
    return stops


def ride(board: Board, leg: Leg, leap: Leap, origin: int, cells: list[int]) -> Step | None:
    stops = _stops(board, leg, leap, origin, cells)
    step = None
    for start, stop in reversed(list(zip([origin, *stops], stops, strict=False))):
        passed = _passed(board, start, leap) if leg.blockable or leg.must_jump else []
        if leg.must_jump and not _shorter_leaps(board.lattice, leap) and start == origin:
            # It has no cell to jump over, so it skips the first one, whatever stands there.
            return Step(cells[1]) if leg.limit == 1 and len(cells) > 1 else step
        step = Step(stop, if_empty=step)
        if leg.must_jump and _shorter_leaps(board.lattice, leap):
            landing, step = step, None
            for cell in reversed(passed):
                step = Step(cell, lands=False, if_empty=step, if_occupied=landing)
        for cell in reversed(passed) if leg.blockable else ():
            step = Step(cell, lands=False, if_empty=step)
    return step


def several_legs(board: Board, leg: Leg, facing: int, origin: int) -> Iterator[tuple[Step, Leg]]:
    """The first step of each way through a move of several legs, with its last leg."""
    for needs, last, start in _ways(board, leg, facing, origin, (), frozenset([origin])):
        leap = turned(board.lattice, last.leap, facing)
        vacated = {origin, *(cell for cell, need in needs if need == "victim")}
        step, stops = None, _stops(board, last, leap, start, board.line(start, *leap))
        for before, stop in reversed(list(zip([start, *stops], stops, strict=False))):
            step = Step(stop, if_empty=step, vacated=stop in vacated)
            for cell in reversed(_passed(board, before, leap)) if last.blockable else ():
                step = Step(cell, lands=False, if_empty=step, vacated=cell in vacated)
        if step is None:
            continue
        for cell, need in reversed(needs):
            if need == "empty":
                step = Step(cell, lands=False, if_empty=step)
            else:
                step = Step(cell, lands=False, if_occupied=step, takes=need == "victim")
        yield step, last


def _ways(
    board: Board,
    leg: Leg,
    facing: int,
    start: int,
    needs: tuple[Need, ...],
    vacated: frozenset[int],
) -> Iterator[tuple[tuple[Need, ...], Leg, int]]:
    if not leg.then:
        yield needs, leg, start
        return
    leap, before = turned(board.lattice, leg.leap, facing), start
    for stop in _stops(board, leg, leap, start, board.line(start, *leap)):
        passed = _passed(board, before, leap) if leg.blockable else []
        needs += tuple((cell, "empty") for cell in passed if cell not in vacated)
        through: tuple[Need, ...] = needs if stop in vacated else (*needs, (stop, "empty"))
        choices = [(through, vacated)] if leg.moves else []
        if leg.captures and stop not in vacated:
            choices.append(((*needs, (stop, "victim")), vacated | {stop}))
        if leg.hops and stop not in vacated:
            choices.append(((*needs, (stop, "piece")), vacated))
        for so_far, emptied in choices:
            for following in leg.then:
                yield from _ways(board, following, facing, stop, so_far, emptied)
        needs, before = through, stop
