"""Stores a short game of every bundled variant, as the installed release does it. A sample that has
been released is never made again.

python tests/compatibility/make_samples.py 3
"""

import lzma
import pickle
import sys
from pathlib import Path
from random import Random

import variantry
from variantry import Clock, Match, Policy, Stake


def played(variant):
    random = Random(1)
    terms = {"clock": Clock(main=600, increment=2), "stake": Stake("10", "5%")}
    match = Match(variant.start(1), now=0, random=random, **terms)
    for now in range(1, 25):
        if match.status == "playing":
            board = random.choice(match.boards)
            match.move(board.turn, random.choice(board.position.legal_moves()), now=now)
    return match


def with_new_terms():
    """It has each term and action that came with format 3."""
    clock = Clock(main=60, moves=1, then=Clock(main=30, periods=2, period=20, period_moves=3))
    terms = {"stake": Stake("10", limit="40"), "policy": Policy(abandon_after=30, lag_credit=5)}
    match = Match(variantry.load("chess"), clock=clock, now=0, **terms)
    match.connect("white", now=0)
    match.connect("black", now=0)
    match.move("white", "e4", thought=9.5, now=10)
    match.add_time("black", -5, reason="Late.", now=11)
    match.disconnect("black", now=12)
    match.put_out("black", reason="Cheated.", now=13)
    return match


def facts(match):
    outcome = match.outcome and (match.outcome.winner, match.outcome.reason)
    seconds = {seat: clock["seconds"] for seat, clock in match.clocks(30).items()}
    return list(map(str, match.moves)), match.position.fen(), outcome, seconds


def stored(match):
    things = {"match": match, "position": match.position, "record": match.record()}
    return {
        "facts": facts(match),
        "saved": match.save(),
        "definition": match.variant.toml(),
        **{name: pickle.dumps(thing) for name, thing in things.items()},
    }


if __name__ == "__main__":
    variants = (variantry.load(name) for name in variantry.names())
    matches = {each.name: played(each) for each in variants if not each.disabled}
    matches["new terms"] = with_new_terms()
    samples = {name: stored(match) for name, match in matches.items()}
    path = Path(__file__).with_name("released") / f"games-{sys.argv[1]}.pickle.xz"
    path.write_bytes(lzma.compress(pickle.dumps(samples)))
