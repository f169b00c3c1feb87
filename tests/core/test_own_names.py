"""Boards with `cell_names`, and other things that a file must say in the designer's own terms."""

import pytest
from games import tokens

import variantry
from variantry import DefinitionError, InvalidPosition

KING = 'pieces.king = { letter = "K", moves = "K" }\n'
FROM_ZERO = "a2 b2 c2 / a1 b1 c1 / a0 b0 c0"
RANKS = " / ".join(" ".join(f"{file}{rank}" for file in "abcdefghij") for rank in range(9, -1, -1))
OMEGA = f"""extends = "chess"
start = "2/5k4/10/10/10/10/10/10/10/10/1R3K2R1/2"
[board]
files = 12
ranks = 12
absent = "b1:k1 b12:k12 a2:a11 l2:l11"
cell_names = "w4 w3 / {RANKS} / w1 w2"
"""
THREE = """sides = ["red", "blue", "green"]
board = { files = 5, ranks = 5 }
"""


def small(names, more=""):
    return f'board = {{ files = 3, ranks = 3, cell_names = "{names}" }}\n{KING}{more}'


def cells(text, zone):
    variant = variantry.loads(text)
    return " ".join(variant.board.names[cell] for cell in sorted(variant.zone(zone)))


@pytest.mark.parametrize(
    ("text", "zone", "wanted"),
    [
        (small(FROM_ZERO), "*2", "a2 b2 c2"),
        (small(FROM_ZERO), "*0:*1&b*", "b0 b1"),
        (small("c1 b1 a1 / c2 b2 a2 / c3 b3 a3"), "a*&*1", "a1"),
        (OMEGA, "*1&a*:c*", "a1 b1 c1"),
        (OMEGA, "j*&*8:*9", "j8 j9"),
    ],
)
def test_zones_follow_the_names(text, zone, wanted):
    assert cells(text, zone) == wanted


def test_zones_on_named_layers():
    board = 'board = { files = 2, ranks = 1, layers = 2, cell_names = "%s" }\n' + KING
    assert cells(board % "Ax0 Ay0 | Bx0 By0", "Bx* y0") == "Ay0 Bx0 By0"
    with pytest.raises(ValueError, match="no file or rank"):
        cells(board % "A1 B1 | C1 D1", "B*")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (small(FROM_ZERO, 'zones.z = "*3"'), "runs from a0 to c2"),
        (small("1 2 3 / 4 5 6 / 7 8 9", 'zones.z = "a*"'), "no file or rank"),
        (small("1 2 3 / 4 5 6 / 7 8 9", 'zones.z = "?*"'), "no file or rank"),
        (small("1 2 3 / 4 5 6 / 7 8 9", 'zones.z = "b2"'), "off the board"),
        (OMEGA + '[zones]\nz = "w*"', "no file or rank"),
        (OMEGA + '[zones]\nz = "k5"', "off the board"),
        (OMEGA + '[rules]\ncastling.files = ["d", "k"]', "its files are a b c d e f g h i j"),
        (OMEGA.replace("b1:k1", "edge") + '[zones]\nedge = "b1:j1"', "give a hole no name"),
    ],
)
def test_the_names_of_the_grid_are_refused(text, reason):
    with pytest.raises(DefinitionError, match=reason):
        variantry.loads(text)


def test_castling_and_messages_follow_the_names():
    omega = variantry.loads(OMEGA + '[rules]\ncastling.files = ["d", "h"]\ngoal.zone = "own3"')
    after = tokens(omega.start().after("O-O-O"))
    assert (after["d0"], after["e0"]) == ("K", "R")
    assert "toward file a" in omega.describe()["castling"]
    assert "rank 1 (white) or rank 8 (black)" in omega.describe()["goal"]
    for fen, place in (("2/9" + "/10" * 9 + "/2", "rank 9"), ("1" + "/10" * 10 + "/2", "of w4")):
        with pytest.raises(InvalidPosition, match=f"{place} needs"):
            omega.position(fen)


@pytest.mark.parametrize(
    ("fen", "is_right"),
    [("1K1/2/1k1", True), ("1K1/1x1/1k1 w", True), ("K2/2/1k1", False), ("1K1/2/1k1 b", False)],
)
def test_fen_after_may_have_any_form_of_the_start(fen, is_right):
    problems = variantry.check(
        text=f"""start = "1K1/2/1k1"
        board = {{ files = 3, ranks = 3, absent = "b2" }}
        rules.extinction = true
        tests = [{{ fen_after = "{fen}" }}]
        {KING}"""
    )
    assert [problem.key for problem in problems] == [("tests", 0, "fen_after")] * (not is_right)


@pytest.mark.parametrize(
    "text",
    [
        KING + 'rules.jumping.pieces.king = "fF"',
        KING + 'rules.custody.along = "vW"',
        'pieces.king = { letter = "K", moves = "sW" }',
        'pieces.king = { letter = "K", moves = "fsmWbcW" }',
    ],
)
def test_directions_with_a_forward_need_a_facing(text):
    with pytest.raises(DefinitionError, match=r"facing\.blue"):
        variantry.loads(THREE + text)
    variantry.loads(f'{THREE}facing = {{ blue = "right", green = "left" }}\n{text}')


def test_other_directions_need_no_facing():
    variantry.loads(THREE + KING + 'rules.jumping.pieces.king = ["fF", "bF"]')
    variantry.loads(THREE + KING + 'rules.jumping = { side = "red", pieces.king = "fF" }')


def test_moves_by_side_are_refused_with_advice_that_works():
    (problem,) = variantry.check(
        text='extends = "chess"\npieces.king.moves = { white = "K", black = "N" }'
    )
    advice = problem.message.partition("as in ")[2]
    start = variantry.loads(f'extends = "chess"\npieces.king.moves = {advice}').start()
    assert (len(start.moves_from("e1")), len(start.moves_from("e8"))) == (2, 0)
