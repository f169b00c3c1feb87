import pytest
from depth import sized
from games import PLAYABLE, assert_sound, loaded

import variantry
from variantry.testing import random_game


@pytest.mark.parametrize("name", PLAYABLE)
def test_shortcuts_equal_the_definition_and_text_round_trips(name):
    options = {"size": 9} if "size" in loaded(name).options else {}
    assert_sound(loaded(name, **options), range(sized(1, 2)), sized(50, 120))


@pytest.mark.parametrize("name", [name for name in PLAYABLE if not name.startswith("go")])
def test_the_moves_and_their_order_owe_nothing_to_the_way_there(name):
    variant = loaded(name)
    for position in random_game(variant.start(5), seed=5, plies=sized(60, 100)):
        assert position.legal_moves() == variant.position(position.fen()).legal_moves()


def test_the_largest_board():
    rows = ["11rnbqk10", "11ppppp10", *["26"] * 22, "21PPPPP", "21RNBQK"]
    text = f'extends = "chess"\nstart = "{"/".join(rows)}"\nboard = {{ files = 26, ranks = 26 }}'
    variant = variantry.loads(text)
    assert variant.start().after("z4", "p25p23").fen().startswith("11rnbqk10/11pppp11/26/15p10/")
    assert_sound(variant, range(sized(1, 2)), 80)
