"""Seeds, piles, walls, rotations, groups and dice in a real browser, by mouse and by touch."""

import pytest
from browser import (
    PHONE,
    cell,
    click,
    control,
    fits,
    go,
    has,
    is_firefox,
    marked,
    moves,
    play,
    press,
    says,
    touch,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("workshop")
PUSHING = """extends = "chess"
rules.pushing = { pieces = "rook", pulls = "any_way", pushes = "any_way", off_edge = true }"""
COUNTING = 'extends = "chess"\nrules.visits = { use = "counter", per = "cell" }'


@pytest.fixture(params=["mouse", "touch"])
def page(visit, request):
    page = visit("variant=gomoku", **(PHONE if request.param == "touch" else {}))
    if request.param == "touch" and is_firefox(page):
        pytest.skip("Playwright cannot tap in Firefox")
    return page


@pytest.fixture
def seat(page, server):
    def seat(side, variant=None, **terms):
        match = server.open(variant, **terms)
        go(page, f"match={match['id']}&token={match['tokens'][side]}")
        return match

    return seat


def is_phone(page):
    return page.viewport_size == PHONE["viewport"]


def point(page, name, right, down):
    """A tap, or a move of the mouse, at some parts of a cell's width from its centre."""
    cell(page, name).scroll_into_view_if_needed()
    box = cell(page, name).bounding_box()
    at = box["x"] + (0.5 + right) * box["width"], box["y"] + (0.5 + down) * box["height"]
    page.touchscreen.tap(*at) if is_phone(page) else page.mouse.move(*at)
    return at


def confirm(page, at):
    page.touchscreen.tap(*at) if is_phone(page) else page.mouse.click(*at)


def previews(page, move):
    expect(page.locator("#board .previewed")).to_have_attribute("data-move", move)


def tells(page, name, words):
    expect(page.locator(f'[data-cell="{name}"][aria-label*="{words}"]')).to_have_count(1)


def test_sowing(page, seat):
    go(page, "variant=kalah")
    assert marked(page, "target") == {"a1", "b1", "c1", "d1", "e1", "f1"}
    play(page, "c1")
    tells(page, "s1", "1 seed")
    tells(page, "d1", "5 seeds")
    expect(page.locator("#board .seeds circle")).to_have_count(48)
    assert marked(page, "moved") == {"c1", "s1"} and fits(page)
    click(page, "a2")
    says(page, "notice", "a2 is not one of your pits")
    # Thirteen seeds end in the pit that they came from. North has its own pits near.
    seat("north", "kalah", fen="6/2/6 b - - seeds=a1:3,b1:3,c2:13,d2:1")
    assert cell(page, "c2").bounding_box()["y"] > cell(page, "c1").bounding_box()["y"]
    play(page, "c2")
    press(page, "Rules")
    expect(page.locator("#rules h2")).to_have_text(["Basics", "Rules", "Options"])


def test_a_wall_is_shown_before_it_is_played(page):
    go(page, "variant=quoridor")
    point(page, "b5", 0.5, -0.2)
    previews(page, "b5v")
    at = point(page, "e3", 0.25, -0.5)
    previews(page, "e3h")
    expect(moves(page)).to_have_count(0)
    confirm(page, at)
    expect(moves(page)).to_have_text(["e3h"])
    expect(page.locator("#board .bar, #board .last-move")).to_have_count(2)
    play(page, "e9-e8")
    press(page, "Flip")
    at = point(page, "b2", -0.5, 0.2)  # to the right of b2 and upward, as White sees it
    previews(page, "b2v")
    press(page, "Play b2v") if is_phone(page) else confirm(page, at)
    says(page, "moves", "b2v")
    says(page, "top-seat", "walls left 8")


def test_a_rotation_by_its_arrow(page):
    go(page, "variant=pentago")
    play(page, "a1")
    says(page, "status", "White must now turn a part of the board")
    expect(page.locator("#board .offered")).to_have_count(8)
    at = point(page, "b3", 0, 0.1)
    previews(page, "a1cw")
    confirm(page, at)
    has(page, "a3", "M")
    expect(page.locator("#board .offered")).to_have_count(0)
    expect(page.locator("#board .last-move")).to_have_count(1)


def test_groups(page, seat):
    go(page, "variant=abalone")
    play(page, "a1-d4")
    assert marked(page, "moved") >= {"a1", "d4"}
    click(page, "g7-g6-g5")  # from the end that its text does not begin with
    assert marked(page, "selected") == {"g7", "g5"}
    play(page, "f7")
    expect(moves(page)).to_have_text(["a1b2", "g5g7f5"])
    play(page, "c4-c5-d5")
    has(page, "d6", "M")
    fen = "mmmmm/mmmmmm/7/8/6MMm/8/7/MMMMMM/MMMMM b"
    seat("black", "abalone", fen=fen)
    play(page, "e7-e8-e9")
    has(page, "e9", "M")
    has(page, "e7", "")


def test_pushes_and_pulls(page, seat):
    fen = "4k3/8/8/3p4/3R4/8/8/4K3 w"
    for clicks, rook, pawn in (("d4-d5-c5", "d5", "c5"), ("d4-e4-d5", "e4", "d4")):
        seat("white", definition=PUSHING, fen=fen)
        play(page, clicks)
        has(page, rook, "R")
        has(page, pawn, "p")
    seat("white", definition=PUSHING, fen=fen)
    click(page, "d4-e4")
    press(page, "End the move here")
    has(page, "e4", "R")
    has(page, "d5", "p")
    seat("white", definition=PUSHING, fen="4k3/8/8/8/pR6/8/8/4K3 w")
    click(page, "b4-a4-a4")
    touch(page.locator("#chooser button", has_text="Push"))
    has(page, "a4", "R")


def test_racing_and_the_cube(page, seat):
    board = "C3c1c4C1/1/1/c3C1C4c1 w - - "
    under = "under=1:c,6:4C,8:2C,12:4c,13:4C,17:2c,19:4c,24:C"
    seat("white", "backgammon", fen=f"{board}dice=6.5 {under}")
    expect(page.locator(".die circle")).to_have_count(11)
    says(page, "status", "The roll: 6 and 5")
    lane = cell(page, "13").bounding_box()
    confirm(page, (lane["x"] + lane["width"] / 2, lane["y"] + lane["height"] / 2))
    assert marked(page, "target") == {"7", "8"}
    play(page, "8")
    tells(page, "8", "a pile of 4")
    says(page, "moves", "(6 5) 13-8")
    click(page, "13-12")
    says(page, "notice", "13-12")
    assert fits(page)
    # White is on the bar, and the point that a 6 would reach is closed.
    seat("white", "backgammon", fen="6c6/C/1/13 w - - dice=6 under=19:c")
    says(page, "status", "The only move is to pass")
    play(page, "pass")
    cube = "cube=2 cube_owner=1,0"
    match = seat("white", "backgammon", options={"cube": True}, fen=f"{board}{cube} {under}")
    says(page, "status", "White must now roll or double")
    expect(control(page, "Roll")).to_be_visible()
    press(page, "Double")
    says(page, "moves", "double")
    go(page, f"match={match['id']}&token={match['tokens']['black']}")
    expect(control(page, "Take")).to_be_visible()
    press(page, "Drop")
    says(page, "status", "White wins: the double was declined. The win is worth 2 times the stake.")


def test_dragging_the_top_of_a_pile_and_a_wall_on_the_rim(visit, server):
    page = visit("variant=gomoku")
    match = server.open("backgammon", fen="11c1/1/1/6C6 w - - dice=2.1 under=6:7C")
    go(page, f"match={match['id']}&token={match['tokens']['white']}")
    cell(page, "6").drag_to(cell(page, "4"))
    tells(page, "6", "a pile of 7")
    match = server.open(None, definition="board = { files = 2, ranks = 2 }\nrules.walls.rim = true")
    go(page, f"match={match['id']}&token={match['tokens']['white']}")
    confirm(page, point(page, "a1", -0.6, 0))
    expect(moves(page)).to_have_text(["a1l"])


def test_piles_points_and_numbers(page, seat):
    go(page, "variant=lasca")
    play(page, "c3-d4 e5-c3")
    tells(page, "c3", "a pile, from the top: black man, white man")
    expect(page.locator("#facts dt")).to_have_count(0)
    go(page, "variant=morris")
    play(page, "a1 b2 d1 d2 g1")
    says(page, "status", "White must now take an enemy piece")
    assert marked(page, "capturable") == {"b2", "d2"}
    play(page, "d2")
    has(page, "d2", "")
    go(page, "variant=baghchal")
    play(page, "b2 a1-c3")
    assert marked(page, "victim") == {"b2"}
    seat("white", definition=COUNTING)
    play(page, "e2-e4")
    expect(page.locator("#board .above text")).to_have_text("1")
