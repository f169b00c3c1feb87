"""Friends in separate browsers."""

import json

import pytest
from browser import (
    PHONE,
    cell,
    click,
    control,
    go,
    has,
    in_both_browsers,
    invitation,
    marked,
    moves,
    needs_chromium,
    play,
    press,
    says,
    start,
)
from playwright.sync_api import expect
from servers import Server, until
from terminal import run

pytestmark = pytest.mark.xdist_group("workshop")
NO_SOCKETS = """WebSocket = class {
  static OPEN = 1;
  static CLOSED = 3;
  readyState = 3;
  constructor() { setTimeout(() => this.onclose?.({ code: 1006 })) }
  close() {}
}"""
# The sockets that are open now go dead in both directions, but are not closed.
SILENCE = """() => {
  const send = WebSocket.prototype.send;
  return new Promise((done) => {
    WebSocket.prototype.send = function () {
      WebSocket.prototype.send = send;
      Object.assign(this, { send() {}, onmessage: null });
      done();
    };
  });
}"""
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def seat_in(match, seat):
    return f"match={match['id']}&token={match['tokens'][seat]}"


@in_both_browsers
def test_an_invitation_offers_and_a_closed_tab(visit, server):
    host = visit("variant=chess", **PHONE)
    start(host, "10 min + 5 s", white="you", black="friend")
    expect(host.get_by_label("Link for Black")).to_be_in_viewport(ratio=1)
    link = invitation(host, "Black")
    says(host, "loopback", "--host 0.0.0.0")
    host.fill("#own-address", "192.0.2.7")
    assert invitation(host, "Black") == link.replace("127.0.0.1", "192.0.2.7")
    go(host, link.partition("#")[2])
    says(host, "notice", "your own invitation")
    play(host, "e2-e4")
    says(host, "status", "Waiting for Black")
    expect(host.locator("time.running")).to_have_count(0)

    guest = visit(link[:-3], **PHONE)
    says(guest, "notice", "not valid")
    says(guest, "status", "only watching")
    go(guest, link.partition("#")[2])
    says(guest, "bottom-seat", "Black (you)")
    expect(host.locator("#top-seat time")).to_have_class("running")
    go(guest, "variant=chess")
    until(lambda: server.skip(1) or not host.locator("time.running").count())
    says(host, "status", "Waiting for Black")
    go(guest, link.partition("#")[2])
    expect(guest.locator("#bottom-seat time")).to_have_class("running")
    play(guest, "e7-e5")
    has(host, "e5", "p")

    press(host, "First position")
    press(guest, "Take back")
    says(host, "status", "Black asks to take back a move")
    press(host, "Accept the takeback")
    has(host, "e4", "P")
    has(guest, "e7", "p")
    play(guest, "c7-c5")
    has(host, "c5", "p")

    again = visit("view=gallery", beside=host)
    host.close()
    says(again, "my-games", "You play White. Your move, after 2 plies")
    again.locator("#my-games a").click()
    expect(moves(again)).to_have_text(["e4", "c5"])
    play(again, "g1-f3")
    press(guest, "Offer a draw")
    says(again, "status", "Black offers a draw")
    press(again, "Accept the draw")
    says(guest, "status", "Draw by agreement")
    token = link.split("token=")[1]
    assert token not in guest.url
    assert "/moves" in server.logged() and token not in server.logged()


def test_no_clock_starts_for_somebody_who_has_gone_or_is_not_looking(visit, server):
    policy = {"wait_for_seats": True, "presence": True}
    match = server.open(clock={"main": 36_000, "wait": True}, policy=policy)

    def until_present(*seats):
        until(lambda: server.skip(1) or server.get(match)["present"] == [*seats])

    page = visit(seat_in(match, "black"))
    until_present("black")
    page.evaluate(HIDE, True)
    until_present()
    assert server.play(match, "e4")["deadline"] is None
    has(page, "e4", "P")
    page.evaluate(HIDE, False)
    expect(page.locator("#bottom-seat time")).to_have_class("running")
    page.close()
    until_present()
    assert server.get(match)["deadline"] is None


def test_a_bot_answers_what_it_is_asked_while_it_thinks(visit, server):
    match = server.open(bots={"black": {"level": 5, "seconds": 1.5}})
    page = visit(seat_in(match, "white"))
    click(page, "a2-a3")
    press(page, "Take back")
    says(page, "status", "Black has agreed to the takeback")
    expect(moves(page)).to_have_count(0)
    click(page, "b2-b3")
    has(page, "b3", "P")
    press(page, "Offer a draw")
    says(page, "status", "White to move. Black has declined the draw")


def test_a_press_that_crosses_a_move_and_a_page_without_a_socket(visit, server):
    match = server.open(policy={"presence": True})
    server.play(match, "e4")
    page = visit(seat_in(match, "white"))
    expect(moves(page)).to_have_count(1)
    control(page, "Offer a draw").hover()
    page.mouse.down()
    server.play(match, "e5")
    page.wait_for_timeout(200)  # in which it would be drawn
    page.mouse.up()
    says(page, "status", "White offers a draw")

    server.play(match, "Nf3")
    page.add_init_script(NO_SOCKETS)
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(f"{server.url}/#{seat_in(match, 'black')}")
    expect(moves(page)).to_have_text(["e4", "e5", "Nf3"])
    until(lambda: "black" in server.get(match)["present"])
    play(page, "b8-c6")
    press(page, "Take back")
    says(page, "status", "Black asks to take back")
    server.play(match, "Bb5")
    expect(page.locator("#status")).to_have_text("Black to move. White has declined the takeback.")


def test_a_socket_that_falls_silent_and_a_service_that_is_restored(visit, tmp_path):
    database, copy = tmp_path / "a.db", tmp_path / "copy.db"
    with Server(database) as server:
        match = server.open()
        server.play(match, "e4")
        page = visit(f"{server.url}/#{seat_in(match, 'black')}", sites=server.url)
        expect(moves(page)).to_have_text(["e4"])
        run("backup", str(copy), "--database", str(database))
        page.evaluate(SILENCE)
        server.play(match, "e5 Nf3")
        expect(moves(page)).to_have_text(["e4", "e5", "Nf3"])
        server.kill()
        with Server(copy) as restored:  # so the page meets another game of the same length
            restored.play(match, "d5 exd5")
        server.command[server.command.index(str(database))] = str(copy)
        server.launch()
        expect(moves(page)).to_have_text(["e4", "d5", "exd5"])
        play(page, "d8-d5")


def test_marks_that_cross_are_all_kept(visit, server):
    match = server.open("go", options={"size": 9})
    server.play(match, " ".join(f"E{n} F{n}" for n in range(1, 10)) + " H2 B2 H8 B8 pass pass")
    server.act(match, "white", "mark-dead", dead=[])
    page, held = visit(seat_in(match, "black")), []
    page.route("**/mark-dead", lambda route: route.continue_() if held else held.append(route))
    click(page, "B2-B8")
    (first,) = until(lambda: page.wait_for_timeout(1) or held)
    server.act(match, "white", "mark-dead", dead=["H2"])
    first.continue_()
    until(lambda: marked(page, "dead") == {"B2", "B8", "H2"})


@pytest.mark.parametrize("variant", ["alice", "raumschach", "fourplayer-ffa", "bughouse"])
def test_a_phone_shows_the_board_the_clocks_and_the_result(visit, server, variant):
    match = server.open(variant, clock={"main": 36_000}, policy={"presence": True})
    own, *others = match["tokens"]
    page = visit(seat_in(match, own), **PHONE)
    for seat in others:
        server.act(match, seat, "resign")
    says(page, "status", " win")
    for width, height in ((360, 640), (740, 360)):
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#top-seat", "#bottom-seat time", "#status"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_more_tabs_than_a_browser_has_connections(visit, server):
    match = server.open("capturego")
    first = visit(f"match={match['id']}")
    tabs = [first, *(visit(f"match={match['id']}", beside=first) for _ in range(6))]
    server.act(match, "black", "resign")
    for tab in tabs:
        says(tab, "status", "White wins")


def test_a_count_and_the_next_game_of_a_guest(visit, server):
    match = server.open("go", options={"size": 9}, clock={"main": 600, "counting": 3599})
    server.play(match, " ".join(f"E{n} F{n}" for n in range(1, 10)) + " pass B5 pass pass")
    page = visit(f"match={match['id']}&token={match['tokens']['black']}")
    # Black has 36 points. White has 27, less the stone that is returned, and 0.5 of komi.
    says(page, "status", "Black 36, White 26.5")
    says(page, "deadline", "59:")
    expect(page.locator(".territory")).to_have_count(63)
    click(page, "B5")
    says(page, "status", "Black 0, White 27.5")
    press(page, "Resume play (3 left)")
    says(page, "status", "Black to move")
    press(page, "Pass")
    expect(moves(page)).to_have_count(23)
    server.play(match, "pass")
    expect(control(page, "Resume play (2 left)")).to_be_visible()
    server.act(match, "white", "accept-count", dead=["B5"])
    says(page, "status", "White has accepted")
    press(page, "Accept the count")
    says(page, "status", "Black wins")

    press(page, "New game")
    expect(page.locator("[name=size]")).to_have_value("9")
    page.select_option("[name=size]", "13")
    expect(page.locator("[name=komi]")).to_have_value("2.5")
    press(page, "Close")
    start(page, white="friend")
    expect(page.locator("[data-cell]")).to_have_count(169)
    assert server.get({"id": page.url.split("match=")[1][:24]})["variant"] == "go"


def test_four_sides(visit, server):
    match = server.open("fourplayer-ffa")
    page = visit(f"match={match['id']}&token={match['tokens']['blue']}", **PHONE)
    kings = {name: cell(page, name).bounding_box()["y"] for name in ("a7", "h1", "n8")}
    assert kings["a7"] > kings["h1"] > kings["n8"]
    server.act(match, "red", "resign")
    says(page, "moves", "Red is out: resignation")
    expect(cell(page, "h1")).to_have_accessible_name("h1, dead red king")
    play(page, "b7-c7")
    says(page, "top-seat", "points 0 · out")
    server.act(match, "green", "offer-draw")
    press(page, "Accept the draw")
    says(page, "status", "Green offers a draw. Blue has agreed")


def test_fog_reaches_the_page_only_when_the_game_is_over(visit, server):
    match, received = server.open("fogofwar"), []
    server.play(match, "Nh3")
    page = visit("variant=fogofwar")
    assert {"a5", "e8"} <= marked(page, "fog")
    play(page, "b1-a3")
    says(page, "status", "You see what Black sees")
    has(page, "a3", "")

    needs_chromium(page)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    page.on("response", lambda r: "/matches/" in r.url and received.append(r))
    go(page, f"match={match['id']}&token={match['tokens']['black']}")
    play(page, "a7-a6")
    server.play(match, "Ng1")
    expect(moves(page)).to_have_text(["hidden", "a6", "hidden"])
    texts = [each if isinstance(each, str) else each.text() for each in received]
    views = [view for view in map(json.loads, texts) if "variant" not in view or "ply" in view]
    assert len(views) > 4
    assert not any(sign in json.dumps(views) for sign in ("g1h3", "Nh3", '"N"', "h3g1"))
    expect(control(page, "Download the game")).to_have_count(0)
    press(page, "Resign")
    expect(moves(page)).to_have_text(["Nh3", "a6", "Ng1"])
    assert marked(page, "fog") == set()
