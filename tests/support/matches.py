"""What the tests of matches share."""

import contextlib

import pytest

import variantry
from variantry import Refused
from variantry_plugins.views import match_view

CHESS = variantry.load("chess")
SMALL_GO = variantry.load("go-chinese", size=5, komi=0.5)
# Black's wall on the C file, and a white stone behind it.
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass A3 pass pass"


def play(match, moves, now=None):
    for move in moves.split():
        match.move(match.position.turn, move, now=now)
    return match


@contextlib.contextmanager
def refused(match, code):
    before = match.save(), match_view(match)
    with pytest.raises(Refused) as caught:
        yield
    assert (caught.value.code, match.save(), match_view(match)) == (code, *before)


def ending(match):
    return match.outcome.winner, match.outcome.reason
