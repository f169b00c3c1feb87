"""Boards of points and lines, and walls between cells."""

import pytest
from games import ending, loaded, moves_from, setup, tokens

import variantry
from variantry import DefinitionError, IllegalMove


def test_baghchal():
    variant = loaded("baghchal")
    position = variant.start().after("G@b2")
    assert moves_from(position, "a1") == ["a1a2", "a1b1", "a1c3"]
    assert moves_from(position.after("a1b1", "G@c2"), "b1") == ["b1a1", "b1b3", "b1c1"]  # no b1d3
    assert not moves_from(position.after("e5e4"), "b2")  # the goats are placed first
    fifth = variant.position(f"t3t/5/5/1G3/t3t[{'G' * 15}] b").after("a1c3")
    assert ending(fifth) == ("tigers", "extinction")
    caged = variant.position("tGGGt/GG1GG/G1G1G/GG1GG/tGGGt[GGG] b")
    assert ending(caged) == ("goats", "stalemate")


def test_a_wall_gives_its_reason():
    position = loaded("quoridor").start().after("e1h", "d1v")
    for move, words in [
        ("e1e2", "a wall is"),
        ("e1v", "another wall"),
        ("f1v", "no way to its goal"),
    ]:
        with pytest.raises(IllegalMove, match=words):
            position.after(move)


def test_a_wall_stops_a_check():
    variant = variantry.loads('extends = "chess"\nrules.walls.supply = 1')
    position = variant.position("4r2k/8/8/8/8/8/8/4K3 w")
    assert sum(move.tag == "wall" for move in position.legal_moves()) == 7
    assert not position.after("e4h").in_check("white")


WHEEL = """
board.points = { o = [0, 0], n = [0, 2], e = [2, 0], s = [0, -2], w = [-2, 0], x = [1.4, 1.4] }
board.lines = ["n x e s w n", "n o s", "w o e"]
pieces.man = { letter = "M", moves = "MOVES" }
rules.row.length = 4
"""


@pytest.mark.parametrize(
    ("moves", "targets"),
    [("W", "o w x"), ("D", "e s"), ("R", "e o s w x"), ("bW", "o w x"), ("nD", "e s")],
)
def test_a_move_follows_a_line_round_its_bends(moves, targets):
    position = setup(variantry.loads(WHEEL.replace("MOVES", moves)), n="M")
    assert moves_from(position, "n") == [f"n-{target}" for target in targets.split()]


def test_a_row_lies_on_one_line():
    variant = variantry.loads(WHEEL.replace("MOVES", "W"))
    assert ending(setup(variant, **dict.fromkeys("wnxe", "M"))) == ("white", "row")
    assert ending(setup(variant, **dict.fromkeys("noes", "M"))) is None


def on_lines(lines, start, rules="", moves="W"):
    ranks = start.count("/") + 1
    return variantry.loads(f"""
        start = "{start}"
        board = {{ files = 3, ranks = {ranks}, lines = {lines} }}
        pieces.man = {{ letter = "M", moves = "{moves}" }}
        {rules}
    """).start()


def test_a_capture_follows_a_bent_line():
    lines, rule = (
        ["a1 b1 b2 b3", "b1 c1"],
        'rules.approach = { pieces = "man", withdrawing = "man" }',
    )
    assert tokens(on_lines(lines, "3/1m1/M1m", rule, "mW").after("a1b1")) == {"b1": "M", "c1": "m"}
    assert tokens(on_lines(lines, "3/3/mMm", rule, "mW").after("b1b2")) == {"b2": "M", "c1": "m"}


def test_a_ring_of_three_holds_no_row_of_four():
    position = on_lines(["a1 b1 b2 a1", "a2 b2 c2 c1"], "M1m/MM1", "rules.row.length = 4")
    assert position.after("a2b2").outcome() is None


@pytest.mark.parametrize(("moves", "found"), [("bW", []), ("sR", ["a2b2", "a2b3", "a2c2"])])
def test_two_lines_may_share_a_level_step(moves, found):
    position = on_lines(["a2 b2 c2", "a2 b2 b3", "b2 b1"], "3/M2/1m1", moves=moves)
    assert moves_from(position, "a2") == found


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WHEEL.replace("MOVES", "N"), "W is a step along any line"),
        (WHEEL.replace("n o s", "n o z"), 'lines.*"z" is off the board'),
        (WHEEL.replace("n o s", "n o s o"), "passes o twice"),
        (WHEEL.replace("[1.4, 1.4]", "[0, 0]"), "too close together"),
        (WHEEL + "board.files = 3", "cannot have files"),
        ('board = { files = 3, ranks = 3, lines = ["a1:c2"] }', "share no file, rank or diagonal"),
        ('extends = "kalah"\nrules.sowing.pits = "a1 s2"', "s2 is not on the track of south"),
        ('extends = "pentago"\nrules.rotating.zones = ["a1 b1 a2"]', "no turn brings"),
        ('extends = "chess"\nrules.stacks = true', "cannot be combined"),
    ],
)
def test_a_mistake_is_refused(text, words):
    with pytest.raises(DefinitionError, match=words):
        variantry.loads(text.replace("MOVES", "W"))
