"""Three and four sides, with cases worked from the published rules of four-player chess."""

import pickle

import pytest
from games import coordinates, ending, moves_from, setup, tokens

import variantry
from variantry import DefinitionError, Rule

KINGS = {"h1": "rK", "a7": "bK", "g14": "yK", "n8": "gK"}
# Blue's king on a4 has the hole on one side, and its own pawns on the others.
BOXED = KINGS | {"a4": "bK", "b4": "bP", "b5": "bP"}
del BOXED["a7"]


def test_check_from_two_sides():
    position = setup("fourplayer", **KINGS, h5="bR", k1="gR", d5="rR")
    assert coordinates(position) == ["h1g2", "h1i2"]


def test_allies_neither_capture_nor_check():
    position = setup("fourplayer", **KINGS, h5="yR", h7="rR")
    assert not position.in_check() and "h7h5" not in coordinates(position)


def test_a_mate_counts_only_on_the_mated_sides_turn():
    position = setup("fourplayer", **BOXED, d9="rR").after("d9a9")
    outcome = position.outcome()
    assert (outcome.winners, outcome.reason) == (("red", "yellow"), "checkmate")
    assert outcome.ranking == (("red", "yellow"), ("blue", "green"))


def test_an_ally_lifts_a_mate():
    position = setup("fourplayer", "yellow", **BOXED, d9="yR", k9="gR").after("d9a9")
    assert position.outcome() is None
    assert position.after("k9a9", "h1h2").outcome() is None
    assert ending(position.after("k9k10", "h1h2"))[1] == "checkmate"


def test_a_king_can_be_captured_after_an_ally_uncovers_it():
    position = setup("fourplayer", **KINGS, e8="yR", g8="rN").after("g8h10", "a7a6", "e8n8")
    assert position.outcome().winners == ("red", "yellow") and not position.legal_moves()


def test_en_passant_between_neighbours():
    position = setup("fourplayer", "blue", **KINGS, b5="bP", d4="rP").after(
        "b5d5", "g14g13", "n8n9"
    )
    assert position.variant.position(position.fen()) == position
    assert tokens(position.after("d4c5")).keys() == {"h1", "a7", "g13", "n9", "c5"}
    assert "d4c5" not in coordinates(position.after("h1h2", "a7a8", "g13g12", "n9n10"))


def test_en_passant_takes_a_piece_that_has_come_to_the_square_too():
    position = setup("fourplayer", "blue", **KINGS, b5="bP", d4="rP", c9="gR")
    position = position.after("b5d5", "g14g13", "c9c5")
    assert position.variant.position(position.fen()) == position
    assert tokens(position.after("d4c5")).keys() == {"h1", "a7", "g13", "n8", "c5"}


def test_each_side_castles_along_its_own_edge():
    rooks = {"k1": "rR", "a4": "bR", "d14": "yR", "n4": "gR"}
    board = setup("fourplayer", **KINGS, **rooks).fen().split()[0]
    position = variantry.load("fourplayer").position(board + " r rKbKyKgQ")
    after = tokens(position.after("h1j1", "a7a5", "g14e14", "n8n6"))
    assert after == {
        "j1": "rK",
        "i1": "rR",
        "a5": "bK",
        "a6": "bR",
        "e14": "yK",
        "f14": "yR",
        "n6": "gK",
        "n7": "gR",
    }


def test_promotion_ranks():
    assert len(moves_from(setup("fourplayer", "blue", **KINGS, j5="bP"), "j5")) == 4
    assert moves_from(setup("fourplayer-ffa", "green", **KINGS, h5="gP"), "h5") == ["h5g5d"]


def test_elimination_in_a_game_for_points():
    position = setup("fourplayer-ffa", **BOXED, d9="rR", k5="bQ", k10="yR", k12="gN").after("d9a9")
    assert (position.out, position.turn, position.outcome()) == (("blue",), "yellow", None)
    assert position.info()["points"] == {"red": 20, "blue": 0, "yellow": 0, "green": 0}
    assert "h1h2" in coordinates(position.after("k10j10", "n8n7"))  # a dead queen attacks nothing
    assert position.after("k10k5").info()["points"]["yellow"] == 0
    position = position.after("k10k12").put_out("green").put_out("red", "timeout")
    outcome = position.outcome()
    assert outcome.scores == {"red": 20, "blue": 0, "yellow": 23, "green": 0}
    assert outcome.ranking == (("yellow",), ("red",), ("blue", "green"))
    assert pickle.loads(pickle.dumps(position)) == position


def test_a_check_to_two_sides_scores():
    position = setup("fourplayer-ffa", **KINGS, e7="rR").after("e7g7")
    assert position.info()["points"]["red"] == 5


@pytest.mark.parametrize(
    ("fate", "queen", "can_take"),
    [
        ("removed", None, False),
        ("walls", "bQ", False),
        ("dead", "bQ", True),
        ("to_victor", "rQ", True),
    ],
)
def test_what_becomes_of_the_pieces(fate, queen, can_take):
    variant = variantry.loads(f'extends = "fourplayer-ffa"\nrules.elimination.pieces = "{fate}"')
    position = setup(variant, **BOXED, d9="rR", k5="bQ", k10="yR").after("d9a9")
    assert tokens(position).get("k5") == queen
    assert any(move.captures for move in position.legal_moves()) == can_take


def test_go_for_three():
    variant = variantry.loads(
        'extends = "go"\nsides = ["black", "white", "red"]\noptions.size.default = 9'
    )
    position = variant.start().after("A1", "A2", "B1")
    assert position.info()["prisoners"] == {"black": 0, "white": 0, "red": 1}
    assert position.after("pass", "pass").outcome() is None
    outcome = position.after("pass", "pass", "pass").settle()
    assert outcome.scores == {"black": -1, "white": 0.5, "red": 0.5} and outcome.winner is None


def test_a_rule_must_say_that_it_is_fit(install):
    class Old(Rule):
        name = "old"

    install(Old)
    with pytest.raises(DefinitionError, match="at most 2 sides, and this variant has 3"):
        variantry.loads('extends = "gomoku"\nsides = ["a", "b", "c"]\nrules.old = true')
