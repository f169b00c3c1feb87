"""Definitions of boards and sides that could be read otherwise than their author meant."""

import pytest

import variantry

THREE = """
sides = ["red", "blue", "green"]
board = { files = 3, ranks = 3 }
pieces.king = { letter = "K", moves = "K" }
rules.goal.zone = "far1"
"""


def test_leaving_cells_out_of_an_empty_zone_leaves_it_empty():
    chess = variantry.load("chess")
    assert chess.zone("own1&far1 !a1") == frozenset()
    assert len(chess.zone("!own1&far1")) == 64


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "chess"\nrules.goal.zone = "far1 & a*"', "write & with no spaces"),
        ('extends = "chess"\nrules.goal.zone = "far1&!a*"', "! at the start of a part"),
        ('extends = "chess"\nrules.stalemate.result.white = "win"', "nothing is given for black"),
        (
            'extends = "chess"\nrules.stalemate.result = { white = "win", blak = "loss" }',
            'no side "blak"; did you mean "black"?',
        ),
        (THREE, '"far1" depends on the way that blue faces'),
        (
            'extends = "glinski"\nstart = "k/2/5/7/9/11/11/11/11/11/K10"',
            "rank 10 needs 3 cells (e10 f10 g10), not 2",
        ),
    ],
)
def test_it_is_refused_with_the_cause(text, message):
    with pytest.raises(variantry.DefinitionError) as error:
        variantry.loads(text)
    assert message in str(error.value)


def test_a_facing_gives_far_its_meaning():
    variant = variantry.loads(THREE + 'facing = { blue = "right", green = "down" }')
    assert variant.rule("goal").options.zone["blue"] == variant.board.read("c1 c2 c3")


@pytest.mark.parametrize(
    ("moves", "targets"),
    [("fDD", "a3 a5 a7"), ("fnDD", "a3"), ("fafnD", ""), ("fnD", "a3")],
)
def test_a_hole_blocks_only_a_leap_that_can_be_blocked(moves, targets):
    variant = variantry.loads(f"""
        start = "1/1/1/*/1/1/X"
        board = {{ files = 1, ranks = 7, absent = "a4" }}
        pieces.leaper = {{ letter = "X", moves = "{moves}" }}
    """)
    assert sorted(str(move)[2:] for move in variant.start().legal_moves()) == targets.split()


@pytest.mark.parametrize(("winner", "failures"), [("red", 0), ("green", 0), ("blue", 1)])
def test_a_definitions_test_may_name_any_winner_of_a_team(winner, failures):
    text = f"""{THREE}
        facing = {{ blue = "right", green = "down" }}
        teams = [["red", "green"]]
        start = "gK2/bKrK1/3"
        tests = [{{ moves = "b2b3", outcome.winner = "{winner}" }}]
    """
    assert len(variantry.check(text=text)) == failures
