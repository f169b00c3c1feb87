"""Every kind of board and of move, in a real browser."""

from pathlib import Path

import pytest
from browser import (
    PHONE,
    cell,
    click,
    control,
    fits,
    go,
    has,
    marked,
    moves,
    play,
    press,
    says,
    settled,
    start,
    touch,
)
from playwright.sync_api import expect

import variantry

pytestmark = pytest.mark.xdist_group("workshop")
FANORONA = Path(__file__).parents[3] / "examples" / "variants" / "fanorona.toml"


def seated(page, server, side, variant, **terms):
    match = server.open(variant, **terms)
    return go(page, f"match={match['id']}&token={match['tokens'][side]}")


def choose(page, text):
    touch(page.locator("#chooser button", has_text=text))


def test_dragging_promoting_dropping_and_taking_back(visit, server):
    page = visit("variant=chess")
    click(page, "b1")
    assert marked(page, "target") == {"a3", "c3"}
    click(page, "b4")
    says(page, "notice", "b1b4")
    cell(page, "e2").drag_to(cell(page, "e4"))
    says(page, "moves", "e4")
    expect(page.locator("#notice")).to_be_hidden()
    press(page, "Take back")
    has(page, "e2", "P")
    seated(page, server, "white", "crazyhouse", fen="4k3/1P6/8/8/8/8/8/4K3[N] w")
    click(page, "b7-b8")
    choose(page, "Rook")
    says(page, "status", "Black to move, in check")
    assert marked(page, "check") == {"e8"}
    seated(page, server, "black", "crazyhouse", fen="4k3/8/8/8/8/8/8/4K3[n] b")
    control(page, "black knight in hand, 1").drag_to(cell(page, "h3"))
    has(page, "h3", "n")


def test_hexagons_layers_and_a_full_hand_on_a_phone(visit, server):
    page = visit("variant=glinski", **PHONE)
    play(page, "f5-f6")
    # This point is in the box around f6, but the hexagon that it lies in is e6.
    box = cell(page, "f6").bounding_box()
    under = "([x, y]) => workspace.shadowRoot.elementFromPoint(x, y).closest('button').dataset.cell"
    assert page.evaluate(under, [box["x"] + 2, box["y"] + 3]) == "e6"
    go(page, "variant=alice")
    play(page, "Ae2-Ae4")
    has(page, "Be4", "P")
    assert marked(page, "moved") == {"Ae2", "Ae4", "Be4"}
    assert fits(page) and cell(page, "Ae2").bounding_box()["width"] > 24
    go(page, 'variant=hex&options={"swap":true}')
    play(page, "c4")
    press(page, "Swap")
    has(page, "d3", "s")
    seated(page, server, "sente", "shogi", fen="4k4/9/9/9/9/9/9/9/4K4[RBGSNLP] w")
    hand = page.locator("#bottom-seat .hand button")
    assert hand.count() == 7 and hand.first.bounding_box()["y"] == hand.last.bounding_box()["y"]
    assert fits(page)


def test_chains_shots_gates_and_turns_of_two_parts(visit, server):
    page = visit("variant=duck")
    play(page, "e2-e4")
    says(page, "status", "White must now put the duck on an empty square")
    play(page, "e6")
    assert marked(page, "moved") == {"e2", "e4", "e6"}
    expect(page.locator("#moves li")).to_have_count(1)
    # The man takes c3 and e5, and then either e7 or g7.
    seated(page, server, "white", "draughts", fen="10/10/10/4m1m3/10/4m5/10/2m7/1M8/10 w")
    assert marked(page, "movable") == {"b2"}
    click(page, "b2-d4-f6")
    assert (marked(page, "jumped"), marked(page, "target")) == ({"c3", "e5"}, {"d8", "h8"})
    play(page, "h8")
    assert marked(page, "victim") == {"c3", "e5", "g7"}
    seated(page, server, "white", "rifle", fen="4k3/8/8/r7/8/8/8/R3K3 w")
    play(page, "a1-a5")
    has(page, "a5", "")
    has(page, "a1", "R")
    go(page, "variant=seirawan")
    click(page, "b1-c3")
    choose(page, "Add the hawk on b1")
    has(page, "b1", "H")


def test_every_path_of_a_chain_and_the_choice_of_victims(visit, server):
    page = visit("variant=janggi")
    play(page, "pass")
    expect(moves(page)).to_have_text(["pass"])
    seated(page, server, "white", "draughts", fen="1m8/10/10/6m3/10/10/10/2m7/10/K9 w")
    says(page, "status", "White must now capture.")
    click(page, "a1")
    assert marked(page, "target") == {"d4", "e5", "f6"}
    play(page, "e5-i9")
    assert marked(page, "victim") == {"c3", "g7"}
    circle = "1m8/10/10/10/3m1m4/10/3m1m4/4M5/10/10 w"
    for clicks, jumped, rest in (("e3-c5", {"d4"}, "e7-g5-e3"), ("e3-g5", {"f4"}, "c5-e3")):
        seated(page, server, "white", "draughts", fen=circle)
        click(page, clicks)
        assert marked(page, "jumped") == jumped
        play(page, rest)
        assert marked(page, "victim") == {"d4", "d6", "f4", "f6"}
    seated(page, server, "white", None, definition=FANORONA.read_text("utf-8"))
    click(page, "d3-e3")
    says(page, "prompts", "Click a piece that you want to capture.")
    assert marked(page, "capturable") == {"c3", "f3"}
    play(page, "c3")
    assert marked(page, "victim") == {"c3"}


def test_placing_from_the_hand_and_all_the_ways_to_castle(visit, server):
    page = visit("variant=placement")
    says(page, "status", "White must now put a piece from the hand on the board.")
    assert marked(page, "target") == {f"{file}1" for file in "abcdefgh"}
    click(page, "c1")
    choose(page, "Queen")
    has(page, "c1", "Q")
    seated(page, server, "white", "seirawan", fen="4k3/8/8/8/8/8/8/4K2R[HE] w K")
    for end in ("g1", "h1"):
        click(page, f"e1-{end}")
        expect(page.locator("#chooser .row button")).to_have_count(5)
        page.locator("#chooser button", has_text="Add the hawk on h1").hover()
        assert marked(page, "selected") == {"e1", "g1", "h1"}
        assert page.locator("#chooser").bounding_box()["y"] < 20  # it does not cover them
        choose(page, "Cancel" if end == "g1" else "Add the hawk on h1")
    has(page, "h1", "H")


def test_a_side_that_is_mated_and_a_piece_that_is_lost_in_the_fog(visit, server):
    page = visit("variant=gomoku")
    ranks = (
        "***3yK4***/***8***/***8***/2rR10gK/1rR12/14/14/14/14/14/bK13/***8***/***8***/***4rK3***"
    )
    seated(page, server, "red", "fourplayer-ffa", fen=f"{ranks} r")
    play(page, "c11-a11")
    says(page, "status", "Blue is out: checkmate. Yellow to move.")
    says(page, "moves", "Blue is out: checkmate")
    match = server.open("fogofwar")
    for side, move in ("white", "e4"), ("black", "d5"), ("white", "a3"), ("black", "dxe4"):
        server.act(match, side, "moves", move=move).raise_for_status()
    go(page, f"match={match['id']}&token={match['tokens']['white']}")
    says(page, "status", "A pawn is captured on e4. White to move.")
    expect(moves(page)).to_have_text(["e4", "hidden", "a3", "capture on e4"])
    assert marked(page, "victim") == {"e4"}
    has(page, "e4", "")
    page = visit(f"match={match['id']}")  # somebody who only watches learns nothing
    expect(moves(page)).to_have_text(["hidden"] * 4)
    assert marked(page, "victim") == set()


def test_the_keyboard_and_the_chosen_notation(visit):
    page = visit("variant=xiangqi", color_scheme="dark")
    cell(page, "h2").focus()
    for key in ("Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    says(page, "moves", "C2=5")
    page.select_option("#notation", "chinese")
    page.reload()
    says(page, "moves", "炮二平五")
    expect(page.locator("#board .labels")).to_have_text("1九2八3七4六5五6四7三8二9一")
    click(page, "b9-d8")
    says(page, "notice", "leg on c9")
    expect(page.locator("#board .names text")).to_have_text(["d8", "b9", "c9"])
    press(page, "Flip")
    expect(page.locator("[data-cell]").first).to_have_attribute("data-cell", "i0")
    press(page, "Rules")
    says(page, "rules", variantry.load("xiangqi").description)
    says(page, "rules", "The files a to i are the columns")
    horse = page.locator("#rules .piece", has_text="Horse (")
    expect(horse.locator(".both")).to_have_count(8)
    expect(horse.locator(".blocks")).to_have_count(4)


def test_dice_and_face_down_pieces(visit):
    page = visit("variant=dicechess")
    press(page, "Begin the game")
    expect(page.locator(".die img")).to_have_count(1)
    rolled = page.locator(".die").get_attribute("aria-label").split()[-1]
    says(page, "status", f"The roll: {rolled}")
    go(page, "variant=jieqi")
    down = cell(page, "a3").get_attribute("data-token")
    play(page, "a3-a4")
    says(page, "moves", "turned: ")
    assert cell(page, "a4").get_attribute("data-token") not in ("", down)
    play(page, "a6-a5")
    go(page, "variant=banqi")
    play(page, "c2")
    assert marked(page, "moved") == {"c2"}


def test_starting_against_the_bot_on_a_phone(visit):
    page = visit("variant=randomarmy", **PHONE)
    says(page, "status", "Disabled")
    expect(control(page, "New game")).to_be_disabled()
    go(page, "variant=go")
    press(page, "New game")
    page.select_option("[name=size]", "9")
    expect(page.locator("[name=komi]")).to_have_value("0.5")
    expect(control(page, "Start")).to_be_in_viewport(ratio=1)
    page.reload()
    settled(page)
    start(page, black="bot", white="you")
    expect(page.locator("[data-cell]")).to_have_count(81)
    expect(moves(page)).to_have_count(1)
    says(page, "bottom-seat", "White (you)")


def test_the_swap2_opening(visit):
    page = visit("variant=gomoku-swap2")
    play(page, "h8 a1 i8")
    has(page, "a1", "s")
    press(page, "Add")
    expect(moves(page)).to_have_count(4)
    play(page, "a3")
    play(page, "j8")
    press(page, "Swap")
    has(page, "j8", "s")
    play(page, "k8")
    has(page, "k8", "S")


def test_a_variant_that_has_no_file(visit):
    page = visit("variant=atomic960")
    says(page, "title", "Atomic960")
    play(page, "e2-e4")
