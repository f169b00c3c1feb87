"""Plays the built-in bot against random moves, or against Fairy-Stockfish at fixed depths.

python benchmarks/bots.py random GAMES [VARIANT]...
python benchmarks/bots.py engine GAMES [VARIANT]...
"""

import random
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

import variantry
from variantry_plugins import bots

SECONDS, GO_SECONDS, ENGINE_SECONDS, LONGEST = 0.05, 0.1, 0.1, 600
DEPTHS = (1, 3, 5)


def game(name, depth, seed):
    """The bot's result. Sides alternate, and a game that is cut off is no win."""
    is_go = variantry.load(name).rule("surround")
    variant = variantry.load(name, **({"size": 9} if is_go else {}))
    position, draw, side = variant.start(seed), random.Random(seed), variant.sides[seed % 2]
    seconds = ENGINE_SECONDS if depth else GO_SECONDS if is_go else SECONDS
    for ply in range(LONGEST):
        if outcome := position.outcome():
            winner = (
                position.settle(position.estimate_dead()) if outcome.provisional else outcome
            ).winner
            return "won" if winner == side else "lost" if winner else "drawn"
        if (depth and ply < 4) or (not depth and position.turn != side):
            move = draw.choice(position.legal_moves())
        elif position.turn == side:
            move = bots.choose(position, seconds=seconds, seed=seed + ply)
        else:
            move = bots.choose(position, player="fairy-stockfish", depth=depth)
        position = position.after(move)
    return "drawn"


def main(opponent, games, *names):
    playable = [name for name in variantry.names() if not variantry.load(name).disabled]
    depths = DEPTHS if opponent == "engine" else (0,)
    print("| variant |", " | ".join(f"depth {d}" if d else "won-drawn-lost" for d in depths), "|")
    with Pool() as pool:
        for name in names or playable:
            tallies = (
                Counter(pool.map(partial(game, name, d), range(int(games)), 1)) for d in depths
            )
            texts = (f"{tally['won']}-{tally['drawn']}-{tally['lost']}" for tally in tallies)
            print(f"| {name} | {' | '.join(texts)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
