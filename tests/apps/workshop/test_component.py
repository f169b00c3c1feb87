"""The web component in a page of another site, by the examples in its manual."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

import pytest
from browser import MARKUP, cell, click, has, in_both_browsers, moves, play, press, says
from playwright.sync_api import expect
from servers import Server, until

pytestmark = pytest.mark.xdist_group("site")
MANUAL = (Path(__file__).parents[3] / "docs/guides/component.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))
OWN_STYLES = "<style>#board, .row, button, time { display: none }</style>"
SET = "(board, [name, value]) => board.setAttribute(name, value)"


@pytest.fixture(scope="module")
def origin(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as pages:
        threading.Thread(target=pages.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{pages.server_port}"
        pages.shutdown()


@pytest.fixture(scope="module")
def server(folder, origin):
    flags = "--no-workshop", "--prefix", "/referee", "--allow-origin", origin
    with Server(folder / "component.db", *flags, key="secret") as server:
        yield server


@pytest.fixture
def embed(visit, server, origin, folder):
    def embed(match, token, more=""):
        html = EXAMPLES["html"].replace('src="', f'src="{server.url}')
        html = html.replace("MATCH", match["id"]).replace("TOKEN", token)
        text = f'<!doctype html><meta charset="utf-8">{OWN_STYLES}{html}{more}'
        (folder / f"{match['id']}.html").write_text(text, "utf-8")
        return visit(f"{origin}/{match['id']}.html", sites=(origin, f"{server.url}/referee/"))

    return embed


@in_both_browsers
def test_the_manuals_page(embed, server):
    match = server.open("xiangqi", policy={"takebacks": 0})
    page = embed(match, match["tokens"]["red"], f"<script>{EXAMPLES['js']}</script>")
    says(page, "bottom-seat", "Red (Lan, you)")
    says(page, "top-seat", "Black (Wei)")
    expect(page.locator("#actions button")).to_have_text(
        ["Offer a draw", "Resign", "Download the game"]
    )
    click(page, "b0-b5")
    says(page, "message", "b0b5")
    cell(page, "h2").drag_to(cell(page, "e2"))
    expect(page).to_have_title("Move 2")
    expect(page.locator("#message")).to_be_hidden()
    page.set_viewport_size({"width": 360, "height": 600})
    page.fill("#typed", "a3a4")
    press(page, "Play")
    expect(page.locator("#message")).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 720})
    server.act(match, "black", "resign")
    expect(page).to_have_title("The game is over")

    page.add_style_tag(content=EXAMPLES["css"])
    expect(page.locator("#moves")).to_be_hidden()
    assert page.locator("#board-area").bounding_box()["height"] <= 600


def test_each_side_counts_the_files_from_its_own_right(embed, server):
    match = server.open("xiangqi", fen="3k5/9/9/9/7P1/9/9/7C1/9/4K4")
    page = embed(match, " ".join(match["tokens"].values()))

    def numbers():
        texts = page.locator("#board .labels text")
        expect(texts).to_have_count(18)
        return ["".join(texts.all_text_contents()[row::2]) for row in (0, 1)]

    assert numbers() == ["123456789", "987654321"]
    page.locator("variantry-board").evaluate(SET, ["notation", "chinese"])
    says(page, "board", "九")
    assert numbers() == ["123456789", "九八七六五四三二一"]
    press(page, "Flip")
    assert numbers() == ["一二三四五六七八九", "987654321"]
    assert "%3Ctext" not in page.locator(".layer > img").get_attribute("src")
    page.select_option("#notation", "vietnamese")
    page.fill("#typed", "C2-1")  # in WXF, this would be the cannon's move
    press(page, "Play")
    has(page, "i5", "P")
    page.select_option("#notation", "coordinates")
    expect(page.locator("#board .labels text")).to_have_count(0)
    assert "%3Ctext" in page.locator(".layer > img").get_attribute("src")


def test_two_boards_keep_to_themselves(embed, server):
    chess, go = server.open(), server.open("go", options={"size": 9})
    second = f'<variantry-board id="second" match="{go["id"]}"><b slot="status">Mine</b></variantry-board>'
    page = embed(chess, chess["tokens"]["white"], second)
    own, watched = page.locator("variantry-board").first, page.locator("#second")
    expect(watched.locator("#status")).to_have_text("Black to move. You are only watching.")
    expect(watched.get_by_text("Mine")).to_be_visible()
    play(own, "e2-e4")
    server.play(go, "C3 G7")
    expect(moves(watched)).to_have_text(["1. C3", "2. G7"])
    expect(moves(own)).to_have_text(["e4"])
    own.locator("#flip").press("ArrowLeft")
    has(own, "e2", "P")
    expect(watched.locator("#status")).to_have_text("Black to move. You are only watching.")

    own.evaluate(SET, ["players", json.dumps({"black": MARKUP})])
    says(own, "top-seat", MARKUP)
    own.evaluate(SET, ["token", "wrong"])
    says(own, "message", "holds no seat")
    own.evaluate(SET, ["match", "0" * 24])
    says(own, "message", "There is no such match")
    watched.evaluate("board => board.remove()")
    until(
        lambda: (
            "variantry_streams 0" in server.http.get("/metrics", headers=server.as_operator).text
        )
    )


def test_it_tries_again_and_lets_the_page_show_a_refusal(embed, server):
    match = server.open()
    listen = """<script>addEventListener("variantry-error", (event) => {
      event.preventDefault();
      document.title = event.detail.code;
    })</script>"""
    page = embed(match, match["tokens"]["white"], listen)
    click(page, "e2-e5")
    expect(page).to_have_title("illegal_move")
    expect(page.locator("#message")).to_be_hidden()
    page.route("**/rules", lambda route: route.abort(), times=1)
    page.reload()
    expect(page).to_have_title("null")
    play(page, "e2-e4")


def test_clocks_presence_and_a_ruling(embed, server):
    clocks = {
        "red": {"main": 7200, "per_move": 600},
        "black": {"main": 3 * 86_400 + 1800, "moves": 40},
    }
    match = server.open("xiangqi", clock=clocks, policy={"presence": True, "lag_credit": 5})
    page = embed(match, match["tokens"]["red"])
    own, other = (page.locator(f"#{place}-seat time") for place in ("bottom", "top"))
    expect(own).to_have_text(re.compile(r"^1:5\d:\d\d in all\d:\d\d$"))
    expect(other).to_have_text("for 40 moves3 d 0 h")
    says(page, "top-seat", "not connected")
    with page.expect_request("**/moves") as move:
        play(page, "h2-e2")
    assert move.value.post_data_json["thought"] > 0
    with server.socket(match, {"token": match["tokens"]["black"]}):
        expect(page.locator("#top-seat .name small")).to_have_text("connected")
    server.operate(match, "put-out", seat="black", reason=MARKUP)
    says(page, "status", f"The reason given: {MARKUP}")


@pytest.mark.parametrize("variant", ["go", "crazyhouse", "backgammon"])
def test_patches_give_the_same_events_as_a_whole_stream(embed, server, variant):
    match, choose = server.open(variant), Random(0).choice
    state = server.get(match)
    while state["ply"] < 12 and not state["outcome"]:
        state = server.act(match, state["turn"], "moves", move=choose(state["legal_moves"])).json()
    server.operate(match, "abort")

    def events(patches):
        with server.socket(match, {"patches": patches}) as socket:
            return list(socket)

    read = """async ([url, texts]) => {
      const reader = (await import(url)).eventReader();
      return JSON.stringify(texts.map((text) => reader(JSON.parse(text))));
    }"""
    url, short = f"{server.url}/referee/component/static/play/patches.js", events(True)
    assert any("patch" in json.loads(text) for text in short)
    assert json.loads(embed(match, "").evaluate(read, [url, short])) == list(
        map(json.loads, events(False))
    )
