"""The games of seeds, stacks, walls and races: their counts, and what they refuse."""

import pytest
from depth import sized
from games import loaded

import variantry
from variantry import DefinitionError, InvalidPosition


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("kalah", [10, 116, 1022, 9682]),
        ("oware", [6, 36, 190, 1014, 5219, *sized([], [27332])]),
        ("abalone", [44, 1936, *sized([], [98912])]),
        ("quoridor", [131, 16677]),
        ("pentago", [288, 80640]),
    ],
)
def test_whole_turns(name, counts):
    start = loaded(name).start()
    assert [start.perft(depth + 1, whole_turns=True) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("kalah", "seeds=a1:-1"),
        ("kalah", "seeds=a1:99999"),
        ("lasca", "under=d4:M"),
        ("lasca", "under=a1:999M.M"),
        ("lasca", "under=a1:X"),
        ("quoridor", "walls=a1:h,b1:h"),
        ("quoridor", "walls=i9:h"),
        ("lasca", "under=a1:600M,c1:600M"),
        ("backgammon", "dice=7"),
        ("backgammon", "dice=6.6.5"),
        ("backgammon", "under=24:c"),
    ],
)
def test_an_impossible_field_is_refused(name, field):
    variant = loaded(name)
    with pytest.raises(InvalidPosition):
        variant.position(f"{variant.start().fen().split()[0]} w - - {field}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "quoridor"\nrules.pushing = {}', "cannot be combined with rules.pushing"),
        ('extends = "abalone"\nrules.pushing = {}', "cannot be combined with rules.pushing"),
        ('extends = "quoridor"\nrules.walls.supply = -1', "supply"),
        ('extends = "backgammon"\nrules.rolling.doubles = 6', "at most 4 moves"),
    ],
)
def test_what_cannot_be_played_is_refused(text, cause):
    with pytest.raises(DefinitionError, match=cause):
        variantry.loads(text)
