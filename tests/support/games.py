"""Shorthands for random games and their moves."""

from functools import cache
from pathlib import Path

import variantry
from variantry import testing

# Loading takes time, and a new variant plays slowly until it has filled its table of moves.
loaded = cache(variantry.load)
PLAYABLE = [name for name in variantry.names() if not loaded(name).disabled]
_FILES = sorted((Path(__file__).parents[2] / "examples" / "variants").glob("*.toml"))
EXAMPLES = [
    path for path in _FILES if "\ntitle = " in f"\n{path.read_text('utf-8')}"
]  # no mere rule


def random_game(variant, seed, plies, start=None):
    return testing.random_game(start or variant.start(seed), seed, plies)


def coordinates(position):
    return sorted(map(str, position.legal_moves()))


def setup(variant, turn=None, **cells):
    """A position from the pieces by cell, as in setup(variant, "black", e1="K", e8="k")."""
    variant = loaded(variant) if isinstance(variant, str) else variant
    board = variant.blank()
    for cell, token in cells.items():
        board.put(cell, variant.piece_for(token))
    board.give_turn(turn or variant.sides[0])
    return board.position()


def tokens(position):
    return {cell: piece.token for cell, piece in position.pieces().items()}


def moves_from(position, cell):
    origin = position.variant.board.cell(cell)
    return sorted(str(move) for move in position.legal_moves() if move.origin == origin)


def ending(position):
    outcome = position.outcome()
    return outcome and (outcome.winner, outcome.reason)


def assert_sound(variant, seeds, plies):
    testing.check_variant(variant, games=len(seeds), plies=plies, seed=seeds[0])
