"""Turns of several moves, and rules that differ by side."""

import pytest
from games import coordinates, ending, moves_from, setup, tokens

import variantry
from variantry import DefinitionError, IllegalMove


def chess_with(text):
    return variantry.loads(f'extends = "chess"\n{text}')


def movers(position, moves):
    return "".join(each.turn[0] for each in position.after(*moves.split()).history())


def test_progressive_turns_grow():
    moves = "e4 a6 h6 a3 h3 b3 a5 h5 b6 g6"
    assert movers(variantry.load("progressive").start(), moves) == "wbbwwwbbbbw"


def test_a_check_ends_a_scottish_turn_and_is_illegal_early_in_an_italian_one():
    scottish, italian = (variantry.load("progressive", rules=r) for r in ("scottish", "italian"))
    position = scottish.start().after("e4", "f6", "a6", "Qh5")
    assert (position.turn, position.info()["moves_left"]) == ("black", 4)
    with pytest.raises(IllegalMove, match="only the last move"):
        italian.start().after("e4", "f6", "a6", "Qh5")
    assert ending(italian.start().after("e4", "e5", "Nc6", "Bc4", "Qh5", "Qxf7")) == (
        "white",
        "checkmate",
    )


def test_a_schedule():
    variant = chess_with("rules.extra_moves = { schedule = [1, 3], moves = 2 }")
    assert movers(variant.start(), "a3 a6 b6 c6 b3 c3 d6 e6") == "wbbbwwbbw"


def test_the_monster_king():
    assert movers(variantry.load("monster").start(), "e4 d4 e6 c4 f4") == "wwbwwb"
    # It may cross an attacked rank, but not stay on it.
    position = setup("monster", e1="K", a2="r", h8="k").after("e1e2")
    assert moves_from(position, "e2") == "e2d1 e2d3 e2e1 e2e3 e2f1 e2f3".split()
    # Two steps away is check, and the black king may not come that near.
    assert setup("monster", "black", e6="K", e8="k").in_check()
    assert moves_from(setup("monster", "black", e5="K", e8="k"), "e8") == ["e8d8", "e8f8"]
    assert ending(setup("monster", "black", f6="K", h8="k")) == ("white", "checkmate")


def test_an_arrow_flies_from_the_amazon_that_has_moved():
    position = variantry.load("amazons").start().after("d1d5")
    assert position.fen().split()[4] == "place=d5"
    assert tokens(position.after("@d1"))["d1"] == "*"
    with pytest.raises(IllegalMove, match="cannot reach e7"):
        position.after("@e7")


def test_bare_kings_draw_once_the_hands_are_empty():
    seirawan = variantry.load("seirawan")
    assert ending(seirawan.position("4k3/8/8/8/8/8/8/4K3[] w -")) == (None, "insufficient_material")
    assert seirawan.position("4k3/8/8/8/8/8/8/4K3[E] w E").outcome() is None


def test_a_rule_for_one_side():
    variant = chess_with('rules.forced_capture.side = "black"\nrules.castling.side = "black"')
    position = variant.start().after("e4", "d5")
    assert position.fen().split()[2] == "kq" and "a2a3" in coordinates(position)
    assert coordinates(position.after("a3")) == ["d5e4"]
    assert variant.describe()["forced_capture"].startswith("For black only")


def test_an_option_by_side():
    variant = chess_with("rules.check_count.checks = { white = 2, black = 1 }")
    assert variant.start().after("e4", "f6", "Qh5").outcome() is None
    assert ending(variant.start().after("f3", "e6", "a3", "Qh4")) == ("black", "check_count")


def test_an_option_that_cannot_differ_is_refused():
    with pytest.raises(DefinitionError, match="the same for every side"):
        chess_with("rules.repetition.count = { white = 2, black = 3 }")


def test_castling_with_any_partner():
    variant = chess_with(
        'start = "n3k2b/8/8/8/8/8/8/N3K2B"\nrules.castling.rook = ["knight", "bishop"]'
    )
    assert tokens(variant.start().after("O-O-O")).items() >= {"c1": "K", "d1": "N"}.items()


def test_a_pawn_of_ones_own_with_the_letters_i_and_e():
    variant = chess_with('pieces.pawn.moves = "fmFfceWifmnA"\nrules.double_step = false')
    position = variant.start().after("c2e4", "a7b6", "e4d5", "c7e5")
    assert "e5" not in tokens(position.after("d5d6"))
