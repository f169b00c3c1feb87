"""The rules' shapes, as SVG, as text and as data."""

import io
import math
import re
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import variantry
from variantry import Match, Move, Rule, Value, hookimpl
from variantry_apps.service.api import responses
from variantry_apps.terminal.board import draw
from variantry_apps.terminal.game import TerminalGame
from variantry_apps.terminal.rulebook import as_text
from variantry_plugins import roles
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.parts import board_and_piece_images
from variantry_plugins.shapes import Bar, Die, Line, Number, Pile, Seeds
from variantry_plugins.views import match_view, move_view, position_view, variant_view

GAMES = "kalah oware abalone quoridor pentago backgammon lasca baghchal morris fanorona".split()
RING = """
start = "1/2/1[PPp]"
board.points = { north = [0, 2], west = [-3, 0], east = [3, 0], south = [0, -2] }
board.lines = ["north east south west north", "west east"]
pieces.pawn = { letter = "P", moves = "mW" }
rules.hands.captures = false
"""


def game(name):
    example = Path(__file__).parents[2] / "examples" / "variants" / f"{name}.toml"
    return variantry.load(example if name == "fanorona" else name)


def text(view, **keywords):
    return draw(view, (), colour=False, **keywords).plain


def elements(picture, kind):
    return ElementTree.fromstring(picture).findall(f".//*[@class='{kind}']")


def titles(picture):
    return {each.text for each in ElementTree.fromstring(picture).iterfind(".//{*}title")}


def numbers_in(path):
    return [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]


class Everything(Rule, roles.ShowsShapes):
    """A stranger's rule, with each shape once."""

    name = "everything"
    beans = Value(7, drawn=False, seen_by="all")
    secret = Value(42, drawn=False, seen_by="nobody")

    @hookimpl
    def add_moves(self, position):
        return [Move("ring", tag="ring")]

    def board_shapes(self):
        yield Line(((0, 3), (2, 3)), is_arrow=True)

    def shapes(self, info, pieces):
        cell = self.variant.board.cell
        yield Seeds(cell("d5"), info["beans"])
        yield Number(cell("h4"), info.get("secret", "<b>"), "luck")
        yield Pile(cell("a2"), (self.variant.piece("queen", "black"), pieces[cell("a2")]))
        yield Bar((4.5, 2.5), (4.5, 4.5))
        yield Die(20)

    def handle(self, move):
        return Bar((0, 0), (1, 0)) if move.tag == "ring" else None


@pytest.fixture
def everything(install):
    install(Everything)
    return variantry.loads('extends = "chess"\nrules.everything = true').start()


def test_a_strangers_shapes_as_data(everything):
    view = position_view(everything)
    assert view["shapes"] == [
        {"shape": "seeds", "cell": "d5", "count": 7},
        {"shape": "number", "cell": "h4", "value": 42, "name": "luck"},
        {"shape": "pile", "cell": "a2", "pieces": ["q", "P"]},
        {"shape": "bar", "points": [[500, 500], [500, 300]]},
        {"shape": "die", "face": 20},
    ]
    handle = {"shape": "bar", "points": [[50, 750], [150, 750]]}
    assert view["move_details"]["ring"]["handle"] == handle
    assert move_view(everything, "ring")["handle"] == handle
    assert variant_view(everything.variant)["board"]["shapes"] == [
        {"shape": "line", "points": [[50, 450], [250, 450]], "is_arrow": True}
    ]


def test_a_strangers_shapes_in_pictures(everything):
    assert titles(svg(everything)) >= {
        "seeds on d5: 7",
        "luck on h4: 42",
        "pile on a2, from the top: white pawn, black queen",
        "white has rolled: 20",
    }
    assert len(elements(svg(everything), "line")) == 1
    for part in ("( 7)", "42", "Pq", "┃", "→", "Dice: [20]"):
        assert part in text(everything)
    assert "←" in text(everything, bottom="black")
    assert text(everything, unicode=False).isascii()


def test_a_view_has_only_the_shapes_that_its_side_knows(everything):
    seen = everything.seen_by("black")
    assert {"luck on h4: <b>", "seeds on d5: 7"} <= titles(svg(seen))
    assert "42" not in text(seen) + str(position_view(seen)["shapes"])


def test_other_games_get_no_more_keys():
    view = match_view(Match(variantry.load("chess960")))
    assert "shapes" not in view
    assert not any({"handle", "also"} & details.keys() for details in view["move_details"].values())


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_drawn_for_each_side_and_fits_the_models(name):
    variant, random = game(name), Random(3)
    match = Match(variant, random=random)
    for _ in range(9):
        match.move(match.position.turn, random.choice(match.position.legal_moves()))
    position, view = match.position, match_view(match)
    for side in variant.sides:
        seen = position.seen_by(side)
        assert text(seen, bottom=side) == text(position, bottom=side)
        assert position_view(seen).get("shapes") == view.get("shapes")
        assert len(titles(svg(seen))) == len(titles(svg(position)))
        lines = draw(position, (), colour=True, bottom=side).plain.splitlines()
        assert max(map(len, lines)) <= 80
    model = responses.PositionView.model_validate(view)
    given = model.model_dump(mode="json", by_alias=True, exclude_unset=True)
    assert all(given.get(key) == view.get(key) for key in ("shapes", "move_details", "last_move"))
    assert ("\nPieces\n" in as_text(variant)) == bool(variant.kinds)


def test_pits_and_stores():
    position = game("kalah").start().after("c1")
    assert re.findall(r"\d+(?=\))", text(position)) == "4 4 4 4 4 4 0 1 4 4 0 5 5 5".split()
    assert text(position, bottom="north").split()[:6] == "f1 e1 d1 c1 b1 a1".split()
    pits = elements(svg(position), "seeds")
    assert sum(len(pit.findall(".//{*}circle")) for pit in pits) == 48
    board = variant_view(position.variant)["board"]
    assert [cell["name"] for cell in board["cells"] if "pit" in cell] == ["s2", "s1"]
    assert board["has_ends"]
    assert "14 pits" in as_text(position.variant)


def test_a_wall_lies_between_its_squares_for_either_side():
    position = game("quoridor").start().after("a1h", "h8v")
    rows = text(position).splitlines()
    assert (rows[15].strip(), rows[15].index("━")) == ("━" * 7, rows[16].index(".") - 1)
    assert [row.index("┃") for row in rows[:3]] == [rows[0].rindex(".") - 2] * 3
    level, _ = elements(svg(position), "bar")
    assert numbers_in(level) == pytest.approx([0, 800, 200, 800], abs=15)
    level, upright = elements(svg(position, flip=True), "bar")
    assert numbers_in(level) == pytest.approx([900, 100, 700, 100], abs=15)
    assert elements(svg(position, flip=True), "last-move")[0].get("d") == upright.get("d")


def test_a_pile_is_told_whole():
    position = game("lasca").position("7/7/7/1M3o1/7/7/7 w - - under=b4:o.m,f4:5M.m")
    assert re.search(r"\n4 .* Mmo .* o\+6 ", text(position))
    assert text(position).endswith("f4: omMMMMM")
    assert "pile on b4, from the top: white man, black man, black officer" in titles(svg(position))


def test_lanes_run_towards_the_middle_and_count_a_long_pile():
    variant = game("backgammon")
    position = variant.position("11c1/1/1/6C6 w - - dice=6.5 under=6:14C,24:14c")
    rows = text(position).splitlines()
    assert [row[rows[-2].index("6")] for row in rows[-7:-2]] == ["C"] * 5
    assert "C15" in rows[-7] and rows[-1] == "Dice: [6] [5]"
    for geometry in board_and_piece_images(variant)["geometry"]:
        lanes = {cell["name"]: cell["lane"] for cell in geometry["cells"]}
        places = [place for lane in lanes.values() for place in lane]
        assert min(math.dist(a, b) for a, b in combinations(places, 2)) >= 100
        assert abs(lanes["1"][-1][1] - lanes["24"][-1][1]) == 200
    assert len(elements(svg(position), "lane")) == 24


def test_lines_of_any_slope_and_names_beside_their_pieces():
    position = variantry.loads(RING).start().after("P@north", "P@east")
    assert all(name in text(position) for name in ("north", "east", "south", "west", "P", "─p"))
    picture = ElementTree.fromstring(svg(position))
    centres = [cell["centre"] for cell in variant_view(position.variant)["board"]["cells"]]
    names = [(float(t.get("x")), float(t.get("y")) - 10) for t in picture.findall("{*}text")]
    assert len(names) == len(picture.findall("{*}circle[@r='10']")) == 4
    assert all(60 < math.dist(name, at) < 100 for name, at in zip(names, centres, strict=True))
    assert "│ ╲ │ ╱ │" in text(game("baghchal").start())


def test_goats_and_tigers_have_figures():
    images = board_and_piece_images(game("baghchal"))["pieces"]
    assert images["G"] != images["T"] and "<text" not in images["G"][0] + images["t"][0]


def test_the_other_ways_to_point_at_a_group():
    details = position_view(game("abalone").start())["move_details"]
    assert details["c3c5d3"]["also"] == [["c5", "c3", "d5"]]
    assert {tuple(way) for way in details["a1b2"]["also"]} == {
        ("a1", "d4"), ("a1", "b2", "d4"), ("a1", "c3", "d4"), ("c3", "a1", "d4")
    }  # fmt: skip


def test_zones_and_rings_each_have_their_own_arrows():
    both = variantry.loads('extends = "pentago"\nrules.rotating.rings = ["b2 b5 e5 e2"]')
    details = position_view(both.start().after("a1"))["move_details"]
    lengths = {move: len(each["handle"]["points"]) for move, each in details.items()}
    assert lengths["a1cw"] > 2 == lengths["b2cw"] == lengths["b2ccw"]


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("kalah", "c1 a1", "( 5)"),
        ("quoridor", "e3h", "Walls left: white 9, black 10"),
        ("pentago", "a1 a1cw", "turn a part of the board. For example, type a1cw."),
        ("abalone", "c3c5d3", "g3  g4  g5"),
        ("morris", "M@a1 M@b2 M@d1 M@d2 M@g1 xd2", "White must take an enemy piece"),
    ],
)
def test_playing_in_the_terminal(name, typed, said, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace(" ", "\n")))
    match = Match(game(name))
    TerminalGame(match, None, None).run()
    assert match.ply == len(typed.split())
    assert said in capsys.readouterr().out


def test_dice_and_the_cube_in_the_terminal(monkeypatch, capsys):
    variant = variantry.load("backgammon", cube=True)
    start = variant.position("11c1/1/1/11C1 w - - cube=2 cube_owner=1,0")
    monkeypatch.setattr("sys.stdin", io.StringIO("double\ndrop"))
    TerminalGame(Match(start), None, None).run()
    said = capsys.readouterr().out
    assert "Cube owner: white\n" in said and "The win is worth 2 times the stake." in said
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    match = Match(variant, random=Random(0))
    TerminalGame(match, None, None).run()
    rolled = rf"{match.position.turn.capitalize()} rolls: \d and \d\."
    assert re.search(rolled, capsys.readouterr().out)
