"""A screen can offer every move from the view alone."""

import pytest
from games import loaded, setup

import variantry
from variantry_plugins.views import move_view, position_view


def test_a_shot_is_aimed_at_its_victim():
    view = position_view(setup("rifle", a1="K", h8="k", d1="R", d5="n"))
    (move,) = view["targets"]["d1"]["d5"]
    assert view["move_details"][move] == {
        "piece": "R", "from": "d1", "to": "d1", "aim": "d5", "victims": ["d5"], "captures": True
    }  # fmt: skip


def test_a_chain_names_each_piece_that_it_takes():
    position = variantry.load("checkers").position("B:W14,23:B9")
    ((move, details),) = position_view(position)["move_details"].items()
    names = position.variant.board.names
    assert details["victims"] == move_view(position, move)["victims"]
    assert sorted(details["victims"]) == sorted(
        names[cell] for cell in position.find(position.variant.pieces(side="white"))
    )


def test_a_piece_that_enters_with_a_castling():
    position = variantry.load("seirawan").start().after(*"g1f3 a6 e3 a5 f1e2 a4".split())
    view = position_view(position)
    entering = {
        move: view["move_details"][move].get("adds") for move in view["targets"]["e1"]["h1"]
    }
    assert entering["h1e1e"] == {"piece": "E", "cell": "h1"}
    assert "e1g1h" in view["targets"]["e1"]["g1"]


def test_moves_without_cells_and_what_is_due():
    dice = position_view(variantry.load("dicechess").start())
    assert dice["chances"] == {"roll:pawn": "1/2", "roll:knight": "1/2"}
    assert position_view(variantry.load("go", size=9).start())["move_details"]["pass"] == {
        "tag": "pass"
    }
    assert "duck" in position_view(variantry.load("duck").start().after("e4"))["due"]
    assert position_view(variantry.load("fourplayer-ffa").start().put_out("blue"))["out"] == [
        "blue"
    ]


@pytest.mark.parametrize("name", ["glinski", "raumschach", "fourplayer", "hex"])
def test_every_move_can_be_clicked_on_any_board(name):
    position = loaded(name).start()
    view = position_view(position)
    clicked = {
        move: cell for cells in view["targets"].values() for cell in cells for move in cells[cell]
    }
    assert sorted(clicked) == sorted(view["legal_moves"])
    assert all(cell in position.after(move).pieces() for move, cell in clicked.items())


def test_a_chain_lists_its_other_paths():
    details = position_view(setup("draughts", a1="K", c3="m", g7="m"))["move_details"]
    assert details["a1d4h8"]["also"] == [["a1", "e5", "h8"], ["a1", "f6", "h8"]]


def test_either_cell_offers_every_way_to_castle():
    position = loaded("seirawan").position("4k3/8/8/8/8/8/8/4K2R[H] w K")
    targets = position_view(position)["targets"]["e1"]
    assert {*targets["g1"]} == {*targets["h1"]} == {"e1g1", "e1g1h", "h1e1h"}
