"""A game of each variant that a release had opens whole. make_samples.py tells what they hold."""

import lzma
import pickle
from pathlib import Path

import pytest
from make_samples import facts

import variantry
from variantry import Match

SAMPLES = {
    f"{path.name.partition('.')[0]} {name}": sample
    for path in sorted((Path(__file__).parent / "released").glob("games-*.pickle.xz"))
    for name, sample in pickle.loads(lzma.decompress(path.read_bytes())).items()
}


@pytest.mark.parametrize("name", SAMPLES)
def test_it_opens(name):
    sample = SAMPLES[name]
    match = Match.load(sample["saved"])
    assert facts(match) == facts(pickle.loads(sample["match"])) == sample["facts"]
    assert variantry.loads(sample["definition"]) == match.variant
    assert pickle.loads(sample["position"]) == pickle.loads(sample["record"]).end == match.position


def test_the_terms_that_came_with_format_3():
    match = Match.load(SAMPLES["games-3 new terms"]["saved"])
    assert (match.outcome.reason, match.outcome.details["ruling"]) == ("forfeit", "Cheated.")
    assert match.settlement.gains == {"white": 10, "black": -10}
    # White gets half a second back for lag, and the 30 seconds of the second stage.
    assert facts(match)[3] == {"white": 60 - 9.5 + 30, "black": 60 - 5 - 3}
