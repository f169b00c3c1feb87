"""Arriving at a match, following it by a WebSocket, and stopping the service meanwhile."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from servers import Server, refusal, until
from websockets import ConnectionClosed, InvalidStatus

pytestmark = pytest.mark.xdist_group("service")


def test_a_socket_gives_the_events_of_the_stream(pair):
    match = pair[0].open()
    pair[0].play(match, "e4")
    token = match["tokens"]["white"]
    with pair[1].socket(match, {"token": token, "since": 1}, origin=pair[1].url) as socket:
        pair[0].play(match, "e5")
        received = [json.loads(socket.recv(30))]
        pair[0].act(match, "white", "resign")
        received += map(json.loads, socket)
        assert socket.close_code == 1000
    with pair[0].events(match) as events:
        assert received == list(events)[1:] and len(received) == 2
    assert token not in pair[1].logged()


def test_a_client_that_is_ahead_of_a_restored_match_gets_its_state_and_its_next_move(lone):
    match = lone.open()
    lone.play(match, "e4 e5")
    with lone.socket(match, {"since": 9}) as socket:
        assert json.loads(socket.recv(30))["action"]["move"] == "e7e5"
        lone.play(match, "Nf3")
        assert json.loads(socket.recv(30))["version"] == 3
    lone.act(match, "black", "resign")
    events = lone.http.get(f"/v1/matches/{match['id']}/events", headers={"Last-Event-ID": "9"})
    assert events.text.count("\nid: ") == 1 and '"resignation"' in events.text


def test_what_a_socket_refuses(lone):
    match = lone.open()
    for which, first, code in (
        (match, {"since": -1}, "bad_request"),
        (match, "hello", "bad_request"),
        ({"id": "0" * 24}, {}, "no_such_match"),
    ):
        with lone.socket(which, first) as socket:
            assert json.loads(socket.recv(30))["code"] == code
            with pytest.raises(ConnectionClosed, match="1008"):
                socket.recv(30)
    with (
        pytest.raises(InvalidStatus, match="403"),
        lone.socket(match, origin="http://other.example"),
    ):
        pass
    for first in (None, {}):  # a client that just goes
        with lone.socket(match, first):
            pass
    assert lone.play(match, "e4")["ply"] == 1 and "Traceback" not in lone.logged()


def test_the_clocks_start_when_every_person_has_arrived(lone):
    terms = {"clock": {"main": 600}, "policy": {"wait_for_seats": True}}
    match = lone.open("fourplayer", bots={"blue": {}, "green": {}}, **terms)
    until(lambda: lone.get(match)["present"] == ["blue", "green"])
    for _ in range(2):
        state = lone.act(match, "red", "arrive").json()
        assert (state["present"], state["version"]) == (["red", "blue", "green"], 3)
        assert (state["deadline"], state["clocks"]["red"]["seconds"]) == (None, 600)
    assert lone.act(match, "yellow", "arrive").json()["clocks"]["red"]["running"]


def test_ctrl_c_prints_no_traceback(tmp_path):
    with Server(tmp_path / "a.db") as server, ThreadPoolExecutor(1) as pool:
        match = server.open(bots={"white": {"seconds": 5, "level": 5}})
        body = {"variant": "chess", "seconds": 5, "player": "builtin"}
        slow = pool.submit(server.http.post, "/v1/analysis", json=body)
        with server.events(match) as events, server.socket(match, {}), server.socket(match):
            assert server.get(match)["ply"] == 0
            os.killpg(server.process.pid, signal.SIGINT)  # as a terminal does
            assert list(events) == []
            assert server.process.wait(30) == 0
        assert refusal(slow.result()) == (503, "stopping")
        assert "Traceback" not in server.logged() and "did not move" not in server.logged()
