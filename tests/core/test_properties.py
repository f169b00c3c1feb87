import random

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


@pytest.mark.parametrize(("size", "wrap"), [(7, "rules.wrap = true"), (17, "")])
@pytest.mark.parametrize("moves", ["Q", "RD", "RDD", "WnD", "mRcpR", "RcpR", "NN", "mRcB3", "tF"])
def test_a_piece_attacks_what_it_could_capture(moves, size, wrap):
    """Rays may overlap, hop, turn or go round, and a large board has more cells than a byte can number."""
    variant = variantry.loads(f"""
        sides = ["white", "black"]
        board = {{ files = {size}, ranks = {size} }}
        start = "{"/".join([f"x{size - 1}", *[str(size)] * (size - 2), f"{size - 1}X"])}"
        pieces.x = {{ letter = "X", moves = "{moves}" }}
        rules.bent = true
        rules.screens = true
        rules.stalemate = true
        {wrap}
    """)
    draw = random.Random(moves)
    for _ in range(5):
        board = variant.blank()
        for cell in draw.sample(variant.board.cells, size * size // 5):
            board.put(cell, variant.piece_for(draw.choice("Xx")))
        position = board.position()
        captures = {(move.origin, move.target) for move in position.legal_moves() if move.captures}
        victims = position.find(variant.pieces(side="black"))
        assert {(at, cell) for cell in victims for at in position.attackers(cell)} == captures
