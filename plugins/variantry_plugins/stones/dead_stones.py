"""An estimate of the dead stones: what can be proved, and random games for the rest."""

from itertools import product
from random import Random

from .playout import EDGE, Playout
from .regions import EMPTY, Stones, other

MOST_GAMES = 1000
MOVES_IN_ALL = 50_000  # a budget of work, not of time, so that every machine gets one answer
DEAD_BELOW = -0.2  # of a lead from -1 to 1; a group in doubt is left on the board
STRAY_DEAD_BELOW = 0.4  # but the players passed, so eyeless stones among living ones need more


def dead_cells(stones: Stones, seed: int) -> set[int]:
    lead = _ownership(stones, seed)
    dead: set[int] = set()
    for owner, sign in ((1, 1), (2, -1)):
        alive, _ = stones.pass_alive(owner)
        _, doomed = stones.pass_alive(other(owner))
        strays = _strays(stones, owner, [sign * value for value in lead])
        for fellows in _fellowships(stones, owner):
            share = sign * sum(lead[cell] for cell in fellows) / len(fellows)
            bar = STRAY_DEAD_BELOW if fellows <= strays else DEAD_BELOW
            if fellows <= doomed or (share < bar and not fellows & alive):
                dead |= fellows
    return dead


def _strays(stones: Stones, owner: int, lead: list[float]) -> set[int]:
    """The areas that safe enemy stones wall in, and in which a side has no territory."""
    enemy = other(owner)
    territory = {cell for region in stones.territory(owner) for cell in region}
    found: set[int] = set()
    for area in stones.parts(cell for cell in stones.board.cells if stones.owners[cell] != enemy):
        wall = stones.around(area, enemy)
        if wall and not area & territory and all(lead[cell] < -STRAY_DEAD_BELOW for cell in wall):
            found |= area
    return found


def _fellowships(stones: Stones, owner: int) -> list[frozenset[int]]:
    """A side's stones, joined by the territory that they share, since they share its fate."""
    own = {cell for group in stones.blocks(owner) for cell in group}
    return [part & own for part in stones.parts(own.union(*stones.territory(owner)))]


def _ownership(stones: Stones, seed: int) -> list[float]:
    """For each cell, from 1 if the first side always ends up with it to -1 if the second does."""
    # Of the ways to turn and recolour the board, always the same one is played out.
    width, colours, cells, swapped = min(_views(stones))
    playout = Playout(colours, width, int(Random(seed).random() * 2**31))
    games = min(MOST_GAMES, MOVES_IN_ALL // max(1, stones.owners.count(EMPTY)))
    tally = [0] * len(colours)
    for game in range(games):
        playout.finish(1 + game % 2, tally)
    lead = {cell: count / games for cell, count in zip(cells, tally, strict=True)}
    return [-lead[cell] if swapped else lead[cell] for cell in stones.board.cells]


def _views(stones: Stones) -> list[tuple[int, list[int], list[int], bool]]:
    """Each turned board with a border: width, colours, cells, and whether it is recoloured."""
    board = stones.board
    views = []
    for across, down, transposed, swapped in product(
        (1, -1), (1, -1), (False, True), (False, True)
    ):
        rows = [
            board.cells[start : start + board.files][::across]
            for start in board.cells[:: board.files]
        ]
        lines = (
            list(zip(*rows[::down], strict=True)) if transposed else list(map(tuple, rows[::down]))
        )
        width = len(lines[0]) + 2
        cells = [
            *[-1] * width,
            *(cell for line in lines for cell in (-1, *line, -1)),
            *[-1] * width,
        ]
        palette = {0: 0, 1: 2, 2: 1} if swapped else {0: 0, 1: 1, 2: 2}
        colours = [EDGE if cell < 0 else palette.get(stones.owners[cell], EDGE) for cell in cells]
        views.append((width, colours, cells, swapped))
    return views
