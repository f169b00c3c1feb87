"""One match or client must not hold up the others."""

import os
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from matches import WALLS
from servers import refusal, until

import variantry
from variantry_apps.service.matches.acting import BotMove, act, waiting_bot
from variantry_apps.service.matches.replay import Replayed
from variantry_apps.service.matches.secrecy import ALL_SEEING

pytestmark = pytest.mark.xdist_group("service")


def slow_chess(since, cost):
    return f'extends = "chess"\ndescription = "{since} {cost}"\n[rules.slow]'


def let_go(lone, name):
    Path(lone.database).with_name(name).touch()


def test_costly_requests_stall_no_match_and_are_cut_off(lone):
    """The first definition gets slow only after the moves that are tried when a match opens."""
    fen = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 24"
    slow = lone.open(None, definition=slow_chess(40, "never"), fen=fen)
    game = variantry.load("chess").position(fen)
    while game.number < 39 or game.turn == "white":
        move = next(m for m in game.legal_moves() if not game.after(m).outcome())
        game = game.after(move)
    lone.play(slow, " ".join(str(each.last_move) for each in game.history()[1:]))
    other, usual = lone.open(None, definition='extends = "chess"'), lone.open()
    with ThreadPoolExecutor(2) as pool:
        stuck = pool.submit(lone.act, slow, "black", "moves", move=str(game.legal_moves()[0]))
        body = {"definition": slow_chess(1, "refereed"), "moves": ["e4"]}
        refereed = pool.submit(lone.http.post, "/v1/referee", json=body)
        time.sleep(0.3)
        assert [lone.play(match, "e4 e5")["ply"] for match in (usual, other)] == [2, 2]
        assert not (stuck.done() or refereed.done())
        let_go(lone, "refereed")
        assert refereed.result().status_code == 200
        opened = lone.http.post("/v1/matches", json={"definition": slow_chess(1, 0.7)})
    assert refusal(opened) == refusal(stuck.result()) == (422, "too_costly")
    assert lone.act(slow, "black", "resign").json()["outcome"]["winner"] == "white"


def test_a_long_stream_comes_in_pieces(lone):
    match = lone.open("go")
    for _ in range(50):
        lone.act(match, "black", "offer-draw")
        lone.act(match, "white", "decline-draw")
    lone.act(match, "black", "resign")
    # Each piece is a chunk of HTTP, and an HTTP client would hide where they end.
    with socket.create_connection(("127.0.0.1", lone.http.base_url.port)) as connection:
        request = f"GET /v1/matches/{match['id']}/events HTTP/1.1\r\nHost: x\r\nConnection: close"
        connection.sendall(f"{request}\r\n\r\n".encode())
        text = connection.makefile(newline="").read()
    assert re.findall(r"^id: (\d+)", text, re.MULTILINE) == [str(n + 1) for n in range(101)]
    assert max(chunk.count("data:") for chunk in text.split("\r\n")) <= 32


def test_people_do_not_wait_for_bots_and_bots_do_not_pay_for_the_queue(lone):
    go = lone.open("go-chinese", options={"size": 5})
    first = variantry.load("connect4").sides[0]
    bots = {first: {"player": "ponderer"}}
    thinking = [lone.open("connect4", bots=bots) for _ in range(max(4, os.cpu_count()))]
    assert lone.play(go, WALLS)["count"]["dead"] == ["A3"]
    clock = {"white": {"main": 60}, "black": {"main": 600}}
    queued = lone.open(clock=clock, stake={"amount": "5"}, bots={"white": {"seconds": 0.01}})
    lone.skip(60)
    assert lone.act(queued, "black", "offer-draw").json()["outcome"] is None
    assert [lone.get(match)["ply"] for match in (thinking[-1], queued)] == [0, 0]
    let_go(lone, "thought")
    until(lambda: lone.get(queued)["ply"])
    assert lone.get(queued)["clocks"]["white"]["seconds"] > 55


def test_every_bot_answers_an_offer_before_any_moves():
    bots, match = ["blue", "yellow", "green"], variantry.Match(variantry.load("fourplayer"), now=0)
    match.move("red", "h2h3", now=1)
    chosen = BotMove("blue", "b7c7", 1, match.ply, match.position.fen())
    match.offer_takeback("red", now=2)
    for seat in bots:
        assert not act(Replayed(match, 0), chosen, 3, bots, (), ALL_SEEING).actions
        assert waiting_bot(match, bots) == seat
        match.accept_takeback(seat, now=3)
    assert match.ply == 0


def test_with_a_stake_a_bot_grants_no_takeback(lone):
    for terms, plies in (({}, 0), ({"stake": {"amount": "1"}}, 2)):
        match = lone.open(bots={"black": {"seconds": 0.01}}, **terms)
        lone.play(match, "e4")
        until(lambda match=match: lone.get(match)["ply"] == 2)
        lone.act(match, "white", "offer-takeback")
        until(lambda match=match: lone.get(match)["offers"]["takeback"] is None)
        assert lone.get(match)["ply"] == plies


def test_a_bot_never_accepts_marks_that_cost_it_the_game(lone):
    start = {"options": {"size": 9}, "fen": "/".join(["4Ss3"] * 9) + " w - - passes=1 0 1"}
    match = lone.open("go", bots={"black": {"seconds": 0.01}}, **start)
    lone.play(match, "pass")
    until(lambda: lone.get(match)["count"]["accepted"] == ["black"])
    lone.act(match, "white", "mark-dead", dead=["E5"])
    with lone.events(match, **{"Last-Event-ID": "3"}) as events:
        assert next(events)["action"]["type"] == "resume"


def test_an_engine_takes_a_seat(lone, program):
    program("stockfish")
    bots = {"black": {"player": "stockfish", "level": 5, "seconds": 0.2}}
    match = lone.open(fen="rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b", bots=bots)
    assert until(lambda: lone.get(match)["outcome"])["winner"] == "black"
    assert "did not move" not in lone.logged()
    answer = lone.http.post("/v1/matches", json={"variant": "go", "bots": bots})
    assert "stockfish does not play" in answer.json()["message"]
