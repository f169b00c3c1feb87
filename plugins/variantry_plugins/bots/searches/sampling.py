"""The bot's move in a game with secrets: it guesses what is hidden, several times over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from variantry import Analysis, Effort, Move, Seen

from ..values.estimates import Weights
from .moving import search

GUESSES = 6


def search_seen(history: Sequence[Seen], effort: Effort, weights: Weights) -> Analysis:
    """Each guess votes for a move. Nothing here can reach the true position."""
    now, random = history[-1], Random(effort.seed)
    legal, votes, nodes = now.legal_moves(), Counter[Move](), 0
    guesses = GUESSES if now.unknown else 1
    for _ in range(guesses):
        guess = now.variant.imagine(history, random)
        if moves := [move for move in guess.legal_moves() if move in legal]:
            found = search(
                guess, replace(effort, seed=random.getrandbits(30)), weights, moves, 1 / guesses
            )
            votes[found.line[0]] += 1
            nodes += found.nodes or 0
    best = legal[legal.index(votes.most_common(1)[0][0])] if votes else random.choice(legal)
    return Analysis(line=(best,), by="variantry's own search of its guesses", nodes=nodes)
