"""Four seats and dice, through the service."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from servers import Server, refusal, until

import variantry

pytestmark = pytest.mark.xdist_group("service")


def test_four_seats_and_a_roll_survive_a_restart(tmp_path):
    with Server(tmp_path / "a.db", key="secret") as server:
        match = server.open("fourplayer-ffa", clock={"main": 600}, stake={"amount": "3"})
        dice = server.open("dicechess")
        server.play(match, "h2h3")
        server.act(match, "blue", "resign")
        server.act(match, "red", "offer-draw")
        before = server.act(match, "green", "accept-draw").json(), server.get(dice)
        server.kill()
        server.launch()
        until(server.is_up)
        assert (server.get(match) | {"clocks": None}, server.get(dice)) == (
            before[0] | {"clocks": None},
            before[1],
        )
        assert refusal(server.act(match, "blue", "offer-draw")) == (409, "seat_is_out")
        state = server.act(match, "yellow", "accept-draw").json()
        (listed,) = server.ended()["matches"]
        assert listed["outcome"]["ranking"] == [["red", "yellow", "green"], ["blue"]]
        assert list(listed["settlement"]["gains"].values()) == ["1", "-3", "1", "1"]
        assert variantry.Match.load(
            server.http.get(f"/v1/matches/{match['id']}/export?format=json").text
        ).position.fen() == state["fen"]  # fmt: skip


def test_the_referee_replays_the_moves_of_a_match(lone):
    match = lone.open("fourplayer-ffa")
    lone.act(match, "red", "resign")
    state = lone.play(match, "b7c7")
    body = {"variant": "fourplayer-ffa", "moves": state["moves"]}
    assert lone.http.post("/v1/referee", json=body).json()["fen"] == state["fen"]


def test_bots_play_on_when_a_person_runs_out_of_time(lone):
    bots = {"blue": {"seconds": 0.01, "level": 1}, "yellow": {"seconds": 0.01, "level": 1}}
    clock = {seat: {"main": 600} for seat in ("blue", "yellow", "green")} | {"red": {"main": 0.01}}
    match = lone.open("fourplayer-ffa", bots=bots, clock=clock)
    state = until(lambda: (now := lone.get(match))["turn"] == "green" and now)
    assert (state["out"], state["ply"]) == (["red"], 3)
    assert "did not move" not in lone.logged()
    lone.act(match, "green", "offer-draw")
    until(lambda: lone.get(match)["offers"]["draw"] is None)
    body = {"variant": "chess", "bots": {"white": {}, "black": {}}}
    assert refusal(lone.http.post("/v1/matches", json=body)) == (422, "bad_request")


def test_every_answer_shows_the_one_roll_that_was_stored(pair):
    """One move is sent to both instances at once, and then again."""
    match = pair[0].open("jieqi")
    for ply, move in enumerate("a3a4 a6a5 c3c4 c6c5 e3e4".split()):

        def send(index, ply=ply, move=move):
            seat = ["red", "black"][ply % 2]
            return pair[index % 2].act(match, seat, "moves", move=move, ply=ply).json()

        with ThreadPoolExecutor(4) as pool:
            states = [*pool.map(send, range(4)), send(0), send(1)]
        assert len({tuple(state["moves"]) for state in states}) == 1
        assert (len(states[0]["moves"]), states[0]["version"]) == (2 * ply + 2, ply + 1)


def test_a_roll_that_could_not_be_stored_is_never_shown(lone):
    match = lone.open("jieqi")
    before = lone.get(match, "red")
    with sqlite3.connect(lone.database, isolation_level=None) as connection:
        connection.execute(
            f"CREATE TRIGGER full BEFORE INSERT ON actions WHEN NEW.match_id = '{match['id']}' "
            "BEGIN SELECT RAISE(FAIL, 'the disk is full'); END"
        )
        answer = lone.act(match, "red", "moves", move="a3a4", ply=0)
        assert refusal(answer) == (503, "no_database") and "turned" not in answer.text
        assert lone.get(match, "red") == before
        connection.execute("DROP TRIGGER full")
    assert lone.play(match, "a3a4")["by_chance"][0].startswith("turned:")
    assert refusal(lone.act(match, "black", "moves", move="turned:horse"))[0] == 422
