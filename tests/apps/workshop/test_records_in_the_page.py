"""Looking through a record."""

import pytest
from browser import MARKUP, PHONE, control, fits, has, moves, open_file, press, says, settled, touch
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("workshop")
GAME = f"""[White "{MARKUP}"]
[WhiteElo "1800"]
[Site "{"x" * 200}"]
[Date "????.??.??"]
[Result "0-1"]
[Termination "time forfeit"]
[SetUp "1"]
[FEN "4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 23"]

23... e5 (23... e6 24. e3 (24. e4)) 24. e4! {{{MARKUP} {"word " * 100}}} Kd7 0-1

"""


def test_records_on_a_phone(visit):
    page = visit("variant=gomoku", **PHONE)
    others = "".join(f'[White "P{n}"]\n\n1. d4 *\n\n' for n in range(2, 206))
    open_file(page, "a.pgn", GAME + others + '[White "B"]\n\n1. e5 *\n')
    says(page, "result", "Black wins: the opponent ran out of time")
    says(settled(page), "bottom-seat", MARKUP)
    labels = ["White", "White Elo", "Site", "Result", "Termination"]
    expect(page.locator("#tags dt")).to_have_text(labels)
    expect(moves(page)).to_have_text(["e5", "23… e6", "24. e3", "24. e4", "e4!", "Kd7"])
    expect(page.locator("#moves small")).to_have_text(["23.", "24."])
    place = control(page, "Step forward").bounding_box()
    for comment in ("", MARKUP):
        page.mouse.click(place["x"] + 9, place["y"] + 9)
        says(page, "comment", comment)
        assert control(page, "Step forward").bounding_box() == place and fits(page)
    touch(moves(page).nth(2))
    has(page, "e3", "P")
    press(page, "Step back")
    has(page, "e6", "p")

    says(page, "game-count", "206 games")
    page.select_option("#games", index=204)
    says(page, "bottom-seat", "P205")
    page.reload()
    says(page, "bottom-seat", "P205")
    settled(page).select_option("#games", index=205)
    says(page, "result", "cannot be read")

    open_file(page, "a.sgf", "(;GM[1]SZ[9]PB[Ann]RE[B+3.5];B[aa];W[ee];B[cc])")
    says(page, "result", "Black wins by 3.5 points")
    expect(moves(page)).to_have_text(["1. A9", "2. E5", "3. C7"])
    open_file(page, "a.pgn", " " * 512_001)
    says(page, "notice", "too large")


def read_again(page, **labels):
    for name, label in labels.items():
        page.select_option(f"#reading-choices [name={name}]", label=label)
    press(page, "Read again")


def test_what_an_error_asks_for_can_be_chosen(visit):
    page = visit("variant=gomoku", **PHONE)
    open_file(page, "camel.toml", 'title = "駱駝"'.encode("big5"))
    says(page, "notice", "Save it as UTF-8")
    text = 'extends = "chess"\r\nrules.castling = false\r\n[board]\r\nfiles = 9\r\n'
    open_file(page, "wide.toml", text + '[display]\r\ngap = "1"')
    expect(page.locator("#problems li")).to_contain_text(
        ["Line 4start: rank 8 needs 9 cells", "Line 6display.gap: should be a whole number"]
    )
    open_file(page, "camel.toml", 'extends = "chess"\npieces.knight.moves = "C"')
    has(page, "b1", "N")

    games = '[Variant "camel"]\n[White "Tal"]\n\n1. Na4 *\n\n[White "Lê"]\n\n1. Nc4 *\n'
    open_file(page, "a.pgn", games.encode("cp1258"))
    says(page, "result", 'Line 1: game 1: no variant "camel" is installed; choose the variant')
    read_again(page, variant="camel (Draft)", format="sgf")
    says(page, "result", "an SGF game begins with")
    assert fits(page)
    read_again(page, format="Automatic", encoding="utf-8 (Unicode)")
    expect(moves(page)).to_have_text(["Na4"])
    settled(page).select_option("#games", index=1)
    says(page, "result", "Line 6: game 2: this line is not written in utf-8; choose the right")
    read_again(page, encoding="cp1258 (Vietnamese, Windows)")
    says(page, "bottom-seat", "Lê")
    page.reload()
    says(page, "bottom-seat", "Lê")
    expect(moves(page)).to_have_text(["Nc4"])

    open_file(page, "a.pgn", '[White "胡榮華"]\n\n1. e4 *'.encode("big5"))
    says(page, "notes", "choose another encoding")
    touch(settled(page).get_by_text("Choose how the file is read"))
    read_again(page, encoding="big5hkscs (Traditional Chinese, Big5)")
    expect(page.locator("#notes li")).to_have_count(0)
    says(page, "bottom-seat", "胡榮華")

    open_file(page, "a.jkf", '{"header": {"先手": "羽生"}, "moves": [{}]}'.encode("cp932"))
    says(page, "bottom-seat", "羽生")  # it is JSON, but no saved match
