"""Drafts, the editor's help, a followed file and playtests."""

import pytest
from browser import (
    MARKUP,
    control,
    definition,
    downloaded,
    go,
    has,
    open_file,
    play,
    press,
    retype,
    says,
    settled,
    start,
    write,
)
from playwright.sync_api import expect

import variantry

pytestmark = pytest.mark.xdist_group("workshop")
CAMELS = f'extends = "chess"\ntitle = "{MARKUP}"\npieces.knight.moves = "C"'


def test_drafts_and_games_stay_apart(visit):
    one = visit("variant=chess&tab=editor")
    play(one, "e2-e4")
    write(one, CAMELS)
    says(one, "banner", "keeps the rules that it began with")
    has(one, "e4", "P")
    press(one, "Show the new rules")
    says(one, "title", MARKUP)
    play(one, "b1-a4")
    press(one, "Game")
    record = downloaded(one, "Download the game")

    one.evaluate("localStorage.setItem('draft:atomic', 'extends = \"atomic\"')")  # an old draft
    two = visit("variant=chess&tab=editor", beside=one)
    two.route("**/picture?*", lambda route: route.abort())  # they take seconds to draw
    assert 'title = "Chess"' in definition(two)
    write(two, 'extends = "chess"\nstart = "4k3/p7/8/8/8/8/7P/R3K3"')
    has(two, "d1", "")
    go(two, "view=gallery")
    expect(two.locator("#my-drafts a")).to_have_text(["My Chess 2", "My atomic", "My Chess"])
    expect(two.locator("#my-games a")).to_have_text(["My Chess", "Chess"])
    expect(two.locator("#gallery li")).to_have_count(len(variantry.names()))
    press(two, "Delete My Chess 2")
    expect(two.locator("#my-drafts a")).to_have_count(2)
    two.locator("#my-drafts a").last.click()
    says(two, "title", MARKUP)
    write(settled(two), text := CAMELS.replace('"C"', '"Z"'))
    says(one, "banner", "keeps the rules")
    assert definition(one) == text
    name, saved = downloaded(two, "Download the definition")
    assert (name, saved) == ("my-chess.toml", text)

    open_file(two, name, "\ufeff" + saved.replace("\n", "\r\n"))
    says(two, "label", "draft: my-chess")
    open_file(two, *record)
    says(two, "label", "edited rules")
    press(two, "Last position")
    has(two, "a4", "N")
    start(two, black="you")
    play(two, "g1-h4")


def test_the_editor_helps(visit):
    page = visit("variant=kingofthehill&tab=editor")
    write(page, 'extends = "chess"\n' + "\n" * 80 + "[pieces.knight]\nmvoes = 1" + "\n" * 80)
    says(page, "problems", 'did you mean "moves"')
    expect(control(page, "New game")).to_be_disabled()
    press(page, "Line 83")
    expect(page.locator(".ace_line", has_text="mvoes")).to_be_in_viewport()
    expect(page.locator(".ace_gutter-cell.ace_error")).to_contain_text("83")

    write(page, 'extends = "chess"\n[rules.')
    page.keyboard.type("explo")
    expect(page.locator(".ace_autocomplete .ace_selected")).to_contain_text("explosion")
    page.keyboard.press("Escape")
    write(page, 'extends = "chess"\n[pieces.knight]\n')
    page.keyboard.type("mov")
    # Ace narrows its list a moment after a key, and an Enter before that would keep some letters.
    expect(page.locator(".ace_selected .ace_completion-highlight")).to_have_text("mov")
    page.keyboard.press("Enter")
    page.keyboard.insert_text('"W"')
    says(page, "explanation", "How to write moves")
    expect(page.locator("#explanation .diagram .both")).to_have_count(4)
    assert definition(page).endswith('\nmoves = "W"')

    press(page, "Add a rule")
    page.fill("#find-rule", "king of the hill")
    press(page, "Add goal")
    page.keyboard.insert_text("e4")
    says(page, "explanation", "The zone to reach")
    assert '[rules.goal]\nzone = "e4"\n' in definition(page)
    expect(page.locator("#rules")).to_contain_text("e4.")
    expect(page.locator("#problems li")).to_have_count(0)

    paths = page.evaluate(
        """async texts => {
          const { placeAt } = await import("./workshop/static/editor/toml.js");
          return texts.map((text) => placeAt(text, text.length).path.join("/"));
        }""",
        [
            '[pieces]\nhawk = { letter = "H", moves = ["N", { betza = "B',
            'title = "a [b] # c"\n[pieces."big cat"] # [x]\nglyphs = { a = "b" }\nmo',
            '[rules]\npromotion.to = [\n  "queen",\n  "ro',
            "[[tests]]\nname = '''\n[a]\n'''\nfen = ",
        ],
    )
    assert paths == [
        "pieces/hawk/moves/betza",
        "pieces/big cat/mo",
        "rules/promotion/to",
        "tests/fen",
    ]


def test_the_pictures_and_the_policy(server):
    assert server.http.get("/workshop/picture?name=hex").text.startswith("<svg")
    assert server.http.get("/workshop/picture?name=HEX").status_code == 404
    policy = server.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


def test_following_a_file(visit, folder):
    file = folder / "mine.toml"
    page = visit("")
    says(page, "title", "Mine")
    press(page, "New game")
    page.select_option("[name=size]", "9")
    expect(page.locator("[data-cell]")).to_have_count(81)
    press(page, "Close")
    file.write_text('extends = "base.toml"\n\ntitel = "Yours"')
    says(page, "banner", "Line 3")
    file.unlink()
    says(page, "banner", "mine.toml has been deleted")
    file.write_bytes(b'\xef\xbb\xbfextends = "base.toml"\r\ntitle = "Yours"')
    says(page, "title", "Yours")
    says(page, "banner", "and it loads")
    play(page, "E5")
    expect(page.locator("[data-cell]")).to_have_count(81)


def test_a_playtest_can_be_stopped_and_gives_charts(visit, server):
    terms = {"variant": "connect4", "games": 1, "level": 1}
    assert server.http.post("/workshop/playtest", json=terms | {"games": 201}).status_code == 422
    page = visit("variant=connect4&tab=playtest")
    retype(page, "#game-total", "200")
    retype(page, "#test-level", "1")
    press(page, "Run the playtest")
    says(page, "playtest-state", "of 200 games")
    expect(page.locator("#progress")).to_be_visible()
    assert "you have a playtest running" in server.http.post("/workshop/playtest", json=terms).text
    press(page, "Stop")
    retype(page, "#game-total", "2")
    press(page, "Run the playtest")
    says(page, "report", "Results of 2 games")
    counts = page.locator(".chart").first.locator("td:last-child").all_inner_texts()
    assert sum(int(text.split()[0]) for text in counts) == 2


def test_the_gallery_has_families_and_finds_aliases(visit):
    page = visit("view=gallery")
    page.route("**/picture?*", lambda route: route.abort())
    expect(page.locator("#gallery h3").first).to_have_text("Chess")
    page.fill("#find", "Korean-Chess")
    expect(page.locator("#gallery h3:visible")).to_have_text(["Xiangqi"])
    page.fill("#find", "baduk")
    expect(page.locator("#gallery h4:visible")).to_have_text(["Go"])
    expect(page.locator("#families button")).to_have_text(["Go (1)"])
    page.fill("#find", "no such game")
    expect(page.locator("#families")).to_contain_text("No variant")
