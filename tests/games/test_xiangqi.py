import json
import random

import pytest
from games import random_game

import variantry
from variantry import AmbiguousMove, InvalidPosition

XIANGQI = variantry.load("xiangqi")
NOTATIONS = ["wxf", "chinese", "chinese:traditional", "vietnamese"]


def crowded(seed):
    """Both sides' soldiers, chariots and cannons on three files, so that tandems abound."""
    draw = random.Random(seed)
    setup = XIANGQI.position("3k5/9/9/9/9/9/9/9/9/5K3").edit()
    files = draw.sample([0, 1, 2, 4, 6, 7, 8], 3)
    for side, ranks in (("red", range(5, 10)), ("black", range(5))):
        spots = draw.sample(
            [rank * 9 + file for file in files[: 2 + seed % 2] for rank in ranks], 9
        )
        for cell, name in zip(spots, ["soldier"] * 5 + ["chariot", "cannon"] * 2, strict=True):
            setup.put(cell, XIANGQI.piece(name, side))
    setup.give_turn(draw.choice(XIANGQI.sides))
    try:
        return [XIANGQI.position(setup.freeze().fen())]
    except InvalidPosition:
        return []


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_legal_move_reads_back_as_itself(notation):
    positions = [position for seed in range(200) for position in crowded(seed)]
    assert len(positions) > 50
    for position in positions + list(random_game(XIANGQI, 3, 150))[::3]:
        for move in position.legal_moves():
            text = position.write(move, notation)
            assert text != str(move)
            assert position.move(text, notation) == move, (position.fen(), text)


def test_spellings():
    start = XIANGQI.start()
    assert start.write("h0g2", "chinese:traditional") == "馬二進三"
    for text in [
        "Pháo 2 bình 5",
        "pha\u0301o 2 bi\u0300nh 5",
        "phao 2 binh 5",
        "c2.5!",
        "炮2平5",
        "H2-E2?",
    ]:
        assert str(start.move(text)) == "h2e2"


def test_a_text_that_two_notations_read_differently_names_both():
    position = XIANGQI.position("3k5/9/9/9/7P1/9/9/7C1/9/4K4")
    with pytest.raises(AmbiguousMove) as caught:
        position.move("C2.1")
    assert "h2i2 (C2=1 in wxf)" in str(caught.value)
    assert "h5h6 (B2.1 in vietnamese)" in str(caught.value)
    assert str(position.move("C2.1", "wxf")) == "h2i2"


def test_the_outcome_names_the_chased_piece():
    position = XIANGQI.position("3k5/9/c8/9/9/9/9/9/1R7/4K4")
    outcome = position.after(*["b1a1", "a7b7", "a1b1", "b7a7"] * 2).outcome()
    assert (outcome.winner, outcome.reason) == ("black", "perpetual_chase")
    assert outcome.details == {"chased": {"name": "cannon", "cell": "a7"}}


def test_the_move_limit_is_an_option():
    fen = "3k5/9/9/9/9/9/9/9/1R7/4K4 w - - 80 70"
    assert XIANGQI.position(fen).outcome() is None
    assert variantry.load("xiangqi", move_limit=40).position(fen).outcome().reason == "move_limit"


def test_defenders_cannot_win_on_time():
    position = XIANGQI.position("3k5/4a4/9/9/9/9/9/9/1R7/4K4")
    assert (position.can_win("red"), position.can_win("black")) == (True, False)


def test_a_protector_whose_recapture_is_illegal_does_not_protect():
    start = variantry.load("xiangqi").position("3k5/9/4c4/9/9/5r3/9/4BN3/4A4/4K4 w - - 0 1")
    match = variantry.Match(start)
    for move in ["e0f0", "e7f7", "f0e0", "f7e7"] * 2:
        match.move(match.position.turn, move)
    assert (match.outcome.winner, match.outcome.reason) == ("red", "perpetual_chase")
    # Release 0.1.0 called this a draw, and a match that it saved keeps that result.
    saved = json.loads(match.save()) | {"format": 1, "outcome": None}
    old = variantry.Match.load(json.dumps(saved))
    assert (old.outcome.winner, old.outcome.reason) == (None, "repetition")
    assert "a win for red" in old.disagreement
