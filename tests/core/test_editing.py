"""Looking at a board, and making a new position from an old one."""

import chess
import pytest

import variantry
from variantry import IllegalMove, InvalidPosition, VariantryError
from variantry.testing import random_game
from variantry_plugins.diagrams import svg

CHESS = variantry.load("chess")


def test_attackers_and_pins_agree_with_python_chess():
    for position in list(random_game(CHESS.start(), 3, 120))[::6]:
        board = chess.Board(position.fen())
        for side, colour in (("white", chess.WHITE), ("black", chess.BLACK)):
            for cell, name in enumerate(chess.SQUARE_NAMES):
                wanted = [chess.SQUARE_NAMES[at] for at in board.attackers(colour, cell)]
                assert position.attackers(name, by=side) == wanted
            own = chess.SquareSet(board.occupied_co[colour])
            pins = [chess.SQUARE_NAMES[at] for at in own if board.is_pinned(colour, at)]
            assert position.pinned(side) == pins


def test_a_cell_by_its_name():
    assert (CHESS.start().at("E2"), CHESS.start().at("e4")) == (CHESS.piece("pawn", "white"), None)
    with pytest.raises(VariantryError, match="off the board"):
        CHESS.start().at("e9")


def test_a_general_guards_no_cell_by_facing_it():
    position = variantry.load("xiangqi").position("3k5/9/9/9/9/9/9/9/9/4K4 w")
    assert [position.attackers(cell, by="red") for cell in ("e1", "e5")] == [["e0"], []]


def test_a_null_move():
    board, position = chess.Board(), CHESS.start().after("e4", "a6", "e5", "d5")
    for move in ("e4", "a6", "e5", "d5", "--", "--"):
        board.push_san(move)
    assert position.null_move().null_move().fen() == board.fen()
    assert variantry.load("duck").start().null_move().turn == "black"
    with pytest.raises(IllegalMove, match="in check"):
        CHESS.start().after("e4", "f6", "Qh5").null_move()


@pytest.mark.parametrize(
    ("cell", "token", "fields"),
    [("h1", "", "Qkq d6"), ("e1", "K", "KQkq d6"), ("a8", "q", "KQk d6"), ("d5", "", "KQkq -"), ("d7", "n", "KQkq -")],
)  # fmt: skip
def test_an_edit_ends_the_rights_that_it_should(cell, token, fields):
    setup = CHESS.start().after("e4", "a6", "e5", "d5").edit()
    setup.put(cell, CHESS.piece_for(token))
    assert " ".join(setup.position().fen().split()[2:4]) == fields
    assert setup.freeze().legal_moves() == setup.position().legal_moves()


def test_an_edit_that_the_rules_do_not_allow():
    setup = CHESS.start().edit()
    setup.put("e1", None)
    with pytest.raises(InvalidPosition, match="white has no king"):
        setup.position()


def test_an_edit_ends_a_ko():
    setup = variantry.load("go-chinese", size=4).position("1Ss1/Ss1s/1Ss1/4 b").after("C3").edit()
    setup.put("D3", None)
    assert setup.position().info()["ko"] is None


def test_arrows_and_marks():
    start = CHESS.start()
    text = svg(start, arrows=[start.move("e4"), "g1f3", ("d2", "d4", "red")], marks=["e5"])
    assert (text.count('class="arrow"'), text.count('class="mark"')) == (3, 1)
    with pytest.raises(VariantryError, match="a colour is"):
        svg(start, marks={"e5": '"><script>'})
