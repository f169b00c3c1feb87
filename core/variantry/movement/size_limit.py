"""The limit on the size of a variant's move table."""

from random import Random

from ..errors import DefinitionError, Problem
from ..model.betza import Leg
from ..model.board import Board
from ..model.move import Move
from .compiler import MoveCompiler

MAX_STEPS = 1_000_000
_SAMPLES = 16


def require_modest_size(compiler: MoveCompiler) -> None:
    """Refuse a variant whose move table would be too large, without building it."""
    definition = compiler.definition
    board, total = definition.board, 0.0
    draw = Random(definition.fingerprint).choice
    for name, kind in definition.kinds.items():
        steps = sum(_most_steps(leg, board) for way in kind.moves for leg in way.legs)
        # Expansions, such as a choice of promotions, multiply the moves that each step holds.
        pieces = compiler.pieces.select(name)
        probes = (
            Move("", draw(pieces), draw(board.cells), draw(board.cells)) for _ in range(_SAMPLES)
        )
        if steps and total + steps <= MAX_STEPS:
            steps = max(
                steps, steps * sum(len(compiler.expand(move)) for move in probes) // _SAMPLES
            )
        if (total := total + steps) > MAX_STEPS:
            message = (
                f"the pieces' moves on this board come to more than {MAX_STEPS:,} steps; "
                "use fewer kinds of piece, shorter moves or a smaller board"
            )
            raise DefinitionError(Problem(message, ("pieces",)))


def _most_steps(leg: Leg, board: Board) -> int:
    """How many steps a leg has over a whole flat board, or a little more."""
    right, up, rise = abs(leg.right), abs(leg.up), abs(leg.rise)
    longest = max(board.files, board.ranks, board.layers)
    weight = max(right, up) if leg.blockable or leg.must_jump else 2 if leg.modifiers else 1
    own = weight * sum(
        max(0, board.files - leaps * right)
        * max(0, board.ranks - leaps * up)
        * max(0, board.layers - leaps * rise)
        for leaps in range(
            1, (longest if leg.modifiers else min(longest, leg.limit or longest)) + 1
        )
    )
    if not leg.then:
        return own
    # Each way through the legs has its own steps. The legs that can follow are all about alike.
    ways = own * (leg.moves + leg.captures + leg.hops) * len(leg.then)
    following = _most_steps(leg.then[0], board)
    return ways * (following + own + len(board.cells)) // len(board.cells)
