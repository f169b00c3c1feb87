"""Drafts, the editor's help, setting up a start, a followed file and playtests."""

import pytest
from browser import (
    MARKUP,
    PHONE,
    cell,
    control,
    definition,
    downloaded,
    fits,
    go,
    has,
    invitation,
    open_file,
    play,
    press,
    retype,
    says,
    settled,
    start,
    touch,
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
    expect(two.locator("#my-games a")).to_have_text(["draft: My Chess", "Chess"])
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
    expect(page.locator("#all-rules")).not_to_contain_text(".md)")
    page.fill("#find-rule", "king of the hill")
    press(page, "Add goal")
    page.keyboard.insert_text("e4")
    says(page, "explanation", "The zone to reach")
    assert '[rules.goal]\nzone = "e4"\n' in definition(page)
    expect(page.locator("#rules")).to_contain_text("e4.")
    expect(page.locator("#problems li")).to_have_count(0)

    press(page, "Add a rule")
    press(page, "Add forbid")
    page.keyboard.insert_text("captures")
    assert '[rules.forbid]\nif = "captures"\n' in definition(page)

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


def test_an_outage_is_no_fault_of_the_text(visit):
    page = visit("variant=chess&tab=editor")
    write(page, 'extends = "chess"\nstart = "4k3"')
    says(page, "problems", "needs 8 ranks")
    page.route("**/workshop/problems", lambda route: route.fulfill(status=502, body="<html>"))
    write(page, 'extends = "chess"\nstart = "4k3/p7/8/8/8/8/7P/R3K3"')
    says(page, "banner", "will try again")
    expect(page.locator("#problems li")).to_have_count(0)
    page.unroute("**/workshop/problems")
    has(page, "d1", "")
    expect(page.locator("#banner")).to_be_empty()

    page.route("**/workshop/{source,gallery}*", lambda route: route.abort())
    go(page, "variant=connect4")
    says(page, "notice", "does not answer")
    page.unroute("**/workshop/{source,gallery}*")
    expect(page.locator("[data-cell]")).to_have_count(7 * 6)


def test_a_random_start_is_the_one_on_show_unless_it_is_secret(visit):
    def back_rank():
        return [cell(page, f"{file}1").get_attribute("data-token") for file in "abcdefgh"]

    page = visit("variant=chess960&tab=editor")
    shown = back_rank()
    write(page, 'extends = "chess960"\ntitle = "Again"')
    says(page, "title", "Again")
    assert back_rank() == shown
    start(page, black="friend")
    says(page, "status", "Waiting for Black")
    assert back_rank() == shown

    press(page, "Editor")
    page.locator("#text").click()
    page.keyboard.press("Control+z")
    assert 'title = "Chess960"' in definition(page)  # the new game has not cost the history
    write(page, 'extends = ["chess960", "fogofwar"]\ntitle = "Dark"')
    says(page, "banner", "keeps the rules")
    press(page, "Show the new rules")
    press(page, "New game")
    expect(page.locator("#secret-start")).to_be_visible()
    with page.expect_request("**/v1/matches") as asked:
        press(page, "Start")
    assert asked.value.post_data_json["seed"] is None


def test_a_draft_does_not_pass_for_the_installed_game(visit):
    page = visit("variant=chess&tab=editor")
    write(page, text := definition(page).replace('moves = "N"', 'moves = "C"'))
    says(page, "title", "Chess (edited)")
    assert definition(page) == text
    start(page, black="friend")
    friend = visit(invitation(page, "Black"))
    says(friend, "title", "Chess (edited)")
    says(friend, "rules", "may differ from any game")
    expect(friend.locator("#rules")).not_to_contain_text("The standard game")
    play(page, "b1-a4")
    (record,) = variantry.reads(downloaded(page, "Download the game")[1])
    assert (record.variant.title, record.variant.description) == ("Chess (edited)", "")
    friend.route("**/picture?*", lambda route: route.abort())
    expect(go(friend, "view=gallery").locator("#my-games a")).to_have_text(["Chess (edited)"])


def test_setting_up_the_board_by_hand(visit):
    def put(piece, *cells):
        touch(page.get_by_role("radio", name=piece))
        for name in cells:
            touch(page.locator(f'#setup [data-cell="{name}"]'))

    page = visit("variant=chess&tab=editor", **PHONE)
    text = '# Small\nextends = "chess"  # the parent\n{}\n[board]\nranks = 5  # was 8'
    write(page, text.format(""))
    says(page, "problems", "needs 5 ranks")
    press(page, "Set up the board")
    says(page, "setup-notes", "does not fit this board")
    says(page, "setup-text", '"8/8/8/PPPPPPPP/RNBQKBNR"')
    press(page, "Undo")
    assert definition(page) == text.format("")
    press(page, "Clear the board")
    put("White rook", "h1", "b3")
    says(page, "setup-remark", "has no king")
    put("White king", "e1")
    put("Eraser", "b3")
    put("Black king", "a5", "a5")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    put("Black queen", "d4")
    press(page, "Undo")
    page.select_option("#first-side", "black")
    says(page, "setup-text", line := 'start = "1k6/8/8/8/4K2R b K"')
    expect(page.locator("#setup-remark")).to_be_empty()
    assert fits(page)
    press(page, "Close")
    assert definition(page) == text.format(line + "\n")
    says(page, "status", "Black to move")
    says(page, "explanation", "How to write a start")

    texts = page.evaluate(
        """async texts => {
          const { withKey } = await import("./workshop/static/editor/top-keys.js");
          return texts.map((text) => withKey(text, "start", "K").text);
        }""",
        [
            "\"start\" = '''\n8/\n8''' # mine\na = 1",
            'a = [\n  [1],\n] # start = "x"\n\n[rules.b]\nstart = "e4"',
            "[board]",
        ],
    )
    assert texts == [
        '"start" = "K" # mine\na = 1',
        'a = [\n  [1],\n] # start = "x"\nstart = "K"\n\n[rules.b]\nstart = "e4"',
        'start = "K"\n[board]',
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


def test_a_playtest_outlasts_a_new_game_and_its_report_is_kept(visit, server):
    terms = {"variant": "connect4", "games": 1, "level": 1}
    assert server.http.post("/workshop/playtest", json=terms | {"games": 201}).status_code == 422
    page = visit("variant=connect4&tab=playtest")
    retype(page, "#game-total", "200")
    retype(page, "#test-level", "1")
    press(page, "Run the playtest")
    says(page, "playtest-state", "of 200 games")
    expect(page.locator("#progress")).to_be_visible()
    assert "you have a playtest running" in server.http.post("/workshop/playtest", json=terms).text
    start(page, yellow="you")
    press(page, "Playtest")
    says(page, "playtest-state", "A playtest of Connect Four is running")
    press(page, "Stop")
    retype(page, "#game-total", "2")
    press(page, "Run the playtest")
    says(page, "report", "Results of 2 games")
    counts = page.locator(".chart").first.locator("td:last-child").all_inner_texts()
    assert sum(int(text.split()[0]) for text in counts) == 2
    says(page, "report", "Game length in plies")

    page.reload()
    says(settled(page), "report", "Results of 2 games")
    expect(page.locator("#outdated")).to_be_hidden()
    press(page, "Editor")
    says(page, "text", "Connect Four")
    write(page, 'extends = "connect4"\nboard.files = 5')
    expect(page.locator("[data-cell]")).to_have_count(5 * 6)
    press(page, "Playtest")
    expect(page.locator("#outdated")).to_be_visible()
    name, saved = downloaded(page, "Download the report")
    assert name == "connect-four-playtest.html"
    assert "Connect Four: 2 games" in saved and "files = 7" in saved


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
