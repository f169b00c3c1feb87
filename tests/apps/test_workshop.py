"""The workshop, in a real browser against a real server."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import Server

import variantry

pytestmark = pytest.mark.xdist_group("workshop")
expect.set_options(timeout=20_000)
QUIET = "--disable-quic --disable-background-networking --disable-component-update --disable-sync"
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    (folder / "base.toml").write_text('extends = "chess"')
    (folder / "mine.toml").write_text('extends = "base.toml"\ntitle = "Mine"')
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with Server(f"sqlite:///{folder}/a.db", folder / "mine.toml") as server:
        yield server


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=QUIET.split())


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own. No page may fail, or ask anybody but the server."""
    faults, contexts = [], []

    def visit(place, **settings):
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda d: d.accept() if d.type == "confirm" else faults.append(d))
        page.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        page.goto(place if place.startswith("http") else f"{server.url}/#{place}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def play(page, moves):
    """Each move is the cells to click, joined by dashes, or "pass"."""
    for move in moves.split():
        played = page.locator("#moves button").count()
        for name in move.split("-"):
            press(page, "Pass") if name == "pass" else cell(page, name).click()
        expect(page.locator("#moves button")).to_have_count(played + 1)


def has(page, name, token):
    expect(cell(page, name)).to_have_attribute("data-token", token)


def says(page, where, text):
    expect(page.locator(f"#{where}")).to_contain_text(text)


def test_the_gallery(visit):
    page = visit("view=gallery")
    expect(page.locator("#gallery li")).to_have_count(len(variantry.names()))
    says(page, "gallery", variantry.load("randomarmy").disabled[1:])
    page.get_by_role("link", name="Rules of Xiangqi").click()
    says(page, "rules", "Cannon (C)")
    expect(page.locator(".diagram").first).to_be_visible()


def test_chess_with_a_promotion(visit):
    page = visit("variant=chess")
    cell(page, "b1").click()
    expect(page.locator(".target")).to_have_count(2)
    cell(page, "b4").click()
    says(page, "notice", "b1b4")
    cell(page, "e2").drag_to(cell(page, "e4"))
    says(page, "moves", "e4")
    play(page, "d7-d5 e4-d5 c7-c6 d5-c6 g8-f6 c6-b7 e7-e6")
    cell(page, "b7").click()
    cell(page, "a8").click()
    page.get_by_role("button", name=re.compile("^Knight")).click()
    has(page, "a8", "N")
    play(page, "h7-h6 f1-b5")
    expect(cell(page, "e8")).to_have_class("check")
    page.reload()
    says(page, "moves", "Bb5+")
    press(page, "Step back")
    has(page, "f1", "B")
    press(page, "Last position")
    press(page, "Take back")
    expect(page.locator("#moves button")).to_have_count(10)
    with page.expect_download() as saved:
        press(page, "Download the game")
    assert saved.value.suggested_filename == "game.pgn"
    assert "5. bxa8=N h6" in saved.value.path().read_text()


def test_crazyhouse_with_a_drop(visit):
    page = visit("variant=crazyhouse")
    play(page, "e2-e4 d7-d5 e4-d5 d8-d5")
    press(page, "white pawn in hand, 1")
    play(page, "e4")
    has(page, "e4", "P")
    page.get_by_role("button", name="black pawn in hand, 1").drag_to(cell(page, "h3"))
    has(page, "h3", "p")


def test_a_turn_of_two_moves(visit):
    page = visit("variant=duck")
    play(page, "e2-e4 e6 d7-d5 d3")
    expect(page.locator("#moves li")).to_have_count(1)
    has(page, "d3", "*")


def test_xiangqi_by_keyboard_on_a_phone(visit):
    page = visit("variant=xiangqi", viewport={"width": 360, "height": 740}, color_scheme="dark")
    cell(page, "h2").focus()
    for key in ("Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    says(page, "moves", "C2=5")
    page.select_option("#notation", "chinese")
    says(page, "moves", "炮二平五")
    press(page, "Flip")
    expect(page.locator("[data-cell]").first).to_have_attribute("data-cell", "i0")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_go_to_a_count(visit):
    page = visit("variant=go")
    page.select_option("[name=size]", "9")
    expect(page.locator("[data-cell]")).to_have_count(81)
    play(page, " ".join(f"E{rank} F{rank}" for rank in range(1, 10)) + " pass B5 pass pass")
    # Black has 36 points. White has 27, less the stone that is returned, and 0.5 of komi.
    says(page, "status", "Black 36, White 26.5")
    expect(page.locator(".territory")).to_have_count(63)
    cell(page, "B5").click()
    says(page, "status", "Black 0, White 27.5")
    cell(page, "B5").click()
    says(page, "status", "Black 36")
    press(page, "Accept the count")
    says(page, "status", "Black wins")


def test_the_bot_answers(visit):
    page = visit("variant=othello")
    expect(page.locator(".target")).to_have_count(4)
    page.select_option("#opponent", "bot")
    page.select_option("#seat", index=1)
    page.fill("#level", "1")
    press(page, "Start")
    expect(page.locator("#moves button")).to_have_count(1)
    says(page, "bottom-seat", "(you)")


def test_two_browsers_in_one_match(visit, server):
    host = visit("variant=chess")
    host.select_option("#opponent", "friend")
    host.select_option("#clock", "10 min + 5 s")
    press(host, "Start")
    expect(host.locator("#link")).to_be_visible()
    link = host.input_value("#link")
    guest = visit(link)
    says(guest, "bottom-seat", "Black (you)")
    play(host, "e2-e4")
    says(guest, "moves", "e4")
    expect(guest.locator("#bottom-seat time")).to_have_class("running")
    cell(host, "d2").click()
    says(host, "notice", "black's turn")
    guest.reload()
    says(guest, "moves", "e4")
    play(guest, "e7-e5")
    has(host, "e5", "p")
    press(guest, "Offer a draw")
    press(host, "Accept the draw")
    says(guest, "status", "Draw: agreement")
    token = link.split("token=")[1]
    assert token not in guest.url
    assert "/moves" in server.logged() and token not in server.logged()


def test_breaking_and_mending_a_definition(visit):
    page = visit("variant=kingofthehill&tab=editor")
    has(page, "d1", "Q")
    text = f'extends = "chess"\ntitle = "{MARKUP}"\nstart = "4k3/p7/8/8/8/8/7P/R3K3"\npieces.rook.mvoes = "N"'
    page.fill("#text", text)
    says(page, "problems", 'did you mean "moves"')
    expect(page.locator("#lines .error")).to_have_text("4")
    page.reload()
    expect(page.locator("#lines .error")).to_have_text("4")
    page.fill("#text", text := text.replace("mvoes", "moves"))
    has(page, "d1", "")
    expect(page.locator("#lines .error")).to_have_count(0)
    says(page, "title", MARKUP)
    cell(page, "a1").click()
    cell(page, "b3").click()
    has(page, "b3", "R")
    with page.expect_download() as saved:
        press(page, "Download the definition")
    assert saved.value.path().read_text() == text
    press(page, "Discard your changes")
    has(page, "d1", "Q")


def test_following_a_file(visit, folder):
    page = visit("")
    says(page, "title", "Mine")
    (folder / "mine.toml").write_text('extends = "base.toml"\n\ntitel = "Yours"')
    expect(page.locator("#lines .error")).to_have_text("3")
    (folder / "mine.toml").write_bytes(b'\xef\xbb\xbfextends = "base.toml"\r\ntitle = "Yours"')
    says(page, "title", "Yours")
    play(page, "e2-e4")


def test_stepping_through_records(visit):
    def open_file(name, text):
        page.set_input_files(
            "#file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )

    page = visit("variant=atomic")
    has(page, "e2", "P")
    open_file(
        "a.pgn", f'[White "{MARKUP}"]\n\n1. e4 {{{MARKUP}}} -- 2. d4 *\n\n[White "B"]\n\n1. e5 *\n'
    )
    says(page, "tags", MARKUP)
    page.keyboard.press("ArrowRight")
    says(page, "comment", MARKUP)
    has(page, "e4", "P")
    page.select_option("#games", index=1)
    says(page, "notice", "e5")
    open_file("a.sgf", "(;GM[1]SZ[9]AB[aa];W[ee];W[cc])")
    says(page, "title", "Go")
    press(page, "Last position")
    has(page, "C7", "s")
