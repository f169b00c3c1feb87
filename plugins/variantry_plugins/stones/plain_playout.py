"""Estimating dead stones on any board and for any number of sides, by plain random games."""

from collections import Counter
from random import Random

from .regions import EMPTY, Stones

MAX_GAMES = 200
MOVE_BUDGET = 20_000  # a limit on moves, not on time, so that all machines agree
DEAD_ABOVE = 0.7  # the share of the games in which a group is lost. A group in doubt stays alive.


def often_lost(stones: Stones, sides: int, seed: int) -> set[int]:
    random, lost = Random(seed), Counter[int]()
    games = max(sides, min(MAX_GAMES, MOVE_BUDGET // len(stones.owners)))
    for game in range(games):
        end = _finish(stones, sides, game % sides, random)
        lost.update(cell for cell, owner in enumerate(stones.owners) if end[cell] != owner)
    return {
        cell
        for owner in range(1, sides + 1)
        for group in stones.blocks(owner)
        if sum(lost[cell] for cell in group) > DEAD_ABOVE * games * len(group)
        for cell in group
    }


def _finish(stones: Stones, sides: int, first: int, random: Random) -> bytes:
    """Each cell's owner at the end of a random game. An eye belongs to the stones around it."""
    grid, placement, passes = stones.grid, stones.placement, 0
    for turn in range(first, first + 3 * sides * len(placement) // 2):
        after = _random_move(stones, placement, turn % sides + 1, random)
        placement, passes = (placement, passes + 1) if after is None else (after, 0)
        if passes == sides:
            break
    owners = placement.translate(grid.owners)
    return bytes(
        owner or max([owners[near] for near in grid.neighbours[cell]], default=EMPTY)
        for cell, owner in enumerate(owners)
    )


def _random_move(stones: Stones, placement: bytes, owner: int, random: Random) -> bytes | None:
    """The board after a stone that is no suicide and fills no eye. None is a pass."""
    grid, code = stones.grid, stones.grid.owners.index(owner)
    empty = [cell for cell, held in enumerate(placement) if not held]
    while empty:
        cell = empty.pop(int(random.random() * len(empty)))
        after = bytearray(placement)
        after[cell] = code
        for captured in grid.captured_by(bytes(after), cell):
            after[captured] = 0
        if grid.has_liberty(bytes(after), cell) and not grid.is_eye(placement, cell, owner):
            return bytes(after)
    return None
