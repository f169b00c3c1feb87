"""The compiled build and the plain one play alike. Run as a script, this prints one build's games."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from depth import sized
from games import PLAYABLE, loaded

import variantry
from variantry.testing import random_game

ROOT = Path(__file__).parents[2]
PLIES = sized(60, 300)


def described(position):
    moves, outcome = " ".join(map(str, position.legal_moves())), position.outcome()
    return f"{position.fen()}: {moves}: {outcome and (outcome.winners, outcome.reason)}"


def games():
    return {
        variant.name: list(map(described, random_game(variant.start(7), seed=7, plies=PLIES)))
        for variant in map(loaded, PLAYABLE)
    }


@pytest.mark.skipif(not variantry.COMPILED, reason="only the plain build is installed")
def test_the_builds_agree_move_for_move():
    sources = os.pathsep.join(str(ROOT / folder) for folder in ("core", "plugins", "tests/support"))
    printed = subprocess.check_output(
        [sys.executable, __file__], env=os.environ | {"PYTHONPATH": sources}
    )
    is_compiled, plain = json.loads(printed)
    assert not is_compiled
    for name, positions in games().items():
        assert positions == plain[name], name


if __name__ == "__main__":
    print(json.dumps([variantry.COMPILED, games()]))
