"""Published counts of move sequences, and the example files."""

import pytest
from depth import sized
from games import EXAMPLES, assert_sound, loaded

import variantry


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("draughts", [9, 81, 658, 4265, 27117]),
        ("checkers", [7, 49, 302, 1469, 7361]),
        ("amazons", [2176]),
        ("glinski", [51, 2586, 137858]),
        ("alice", [20, 400, 9384]),
        ("fourplayer", [20, 395, 7800, 152050]),
    ],
)
def test_whole_turns(name, counts):
    start = loaded(name).start()
    depths = range(1, len(counts) + 1)
    assert [start.perft(depth, whole_turns=name == "amazons") for depth in depths] == counts


@pytest.mark.skipif(not variantry.COMPILED, reason="they take minutes as plain Python")
@pytest.mark.parametrize(
    ("name", "depth", "count"), [("alice", 4, 219236), *sized([], [("fourplayer", 5, 3452310)])]
)
def test_deep_counts(name, depth, count):
    assert loaded(name).start().perft(depth) == count


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example(path):
    assert variantry.check(path) == []
    assert_sound(variantry.load(path), range(1), sized(24, 80))
