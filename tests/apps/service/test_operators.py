"""What the operator's key is for."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from servers import Server, refusal, until
from terminal import run

import variantry

pytestmark = pytest.mark.xdist_group("service")


ROUTES = "abort adjudicate put-out pause unpause add-time reissue-token".split()


def test_nothing_works_without_the_key(server, lone):
    for each in (server, lone):  # the second has no key at all
        match = each.open()
        for token in (None, match["tokens"]["white"], "Secret"):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            answers = [each.http.get("/v1/matches?status=ended", headers=headers)]
            answers += (
                each.http.post(f"/v1/matches/{match['id']}/{r}", headers=headers) for r in ROUTES
            )
            assert {refusal(answer) for answer in answers} == {(401, "bad_token")}
    assert refusal(server.http.post("/v1/matches", json={"variant": "go"})) == (401, "bad_token")


def test_a_player_gets_no_engine_moves(server):
    seat = {"Authorization": f"Bearer {server.open()['tokens']['white']}"}
    asked = {"variant": "chess", "player": "builtin", "depth": 1}
    playtest = {"variant": "chess", "games": 1, "level": 1}
    for headers in ({}, seat):
        for path, body in (("/v1/analysis", asked), ("/workshop/playtest", playtest)):
            assert refusal(server.http.post(path, json=body, headers=headers)) == (401, "bad_token")
    assert server.http.post("/v1/analysis", json=asked, headers=server.as_operator).is_success


def test_an_empty_key_does_not_leave_the_service_open(monkeypatch, tmp_path):
    monkeypatch.setenv("VARIANTRY_OPERATOR_KEY", "")
    assert "not empty" in run("serve", "--database", tmp_path / "a.db").stderr


def test_managing_a_match(pair):
    first, second = pair
    match = first.open(clock={"main": 60}, stake={"amount": "5"})
    paused = second.operate(match, "pause").json()
    assert refusal(first.act(match, "white", "moves", move="e4")) == (409, "paused")
    clock = first.operate(match, "add-time", seat="white", seconds=30).json()["clocks"]["white"]
    assert clock["seconds"] == pytest.approx(paused["clocks"]["white"]["seconds"] + 30)
    assert [each["id"] for each in first.ended(status="paused")["matches"]] == [match["id"]]
    second.operate(match, "unpause")
    first.play(match, "e4")
    assert refusal(first.operate(match, "adjudicate")) == (422, "bad_request")
    assert (
        second.operate(match, "adjudicate", winner="black").json()["settlement"]["gains"]["black"]
        == "5"
    )
    assert refusal(first.operate(match, "abort")) == (409, "game_over")
    assert first.operate(first.open(), "abort").json()["outcome"]["reason"] == "aborted"


def test_a_count_that_waits_for_a_ruling_can_be_found(pair):
    terms = {"clock": {"main": 60, "counting": 0.1}, "policy": {"unagreed_count": "ruling"}}
    match = pair[0].open("go", options={"size": 9}, **terms)
    pair[0].play(match, "pass pass")
    until(lambda: match["id"] in str(pair[1].ended(status="awaiting_ruling")["matches"]))
    assert pair[1].operate(match, "adjudicate", winner=None).json()["status"] == "ended"


def test_a_new_token_stops_the_old_one_on_every_instance(pair):
    first, second = pair
    match = first.open()
    first.play(match, "e4 e5")
    token = second.operate(match, "reissue-token", seat="white").json()["token"]
    assert refusal(first.act(match, "white", "resign")) == (401, "bad_token")
    match["tokens"]["white"] = token
    assert first.play(match, "d4 d5")["ply"] == 4
    assert refusal(first.operate(match, "reissue-token", seat="red")) == (422, "no_such_seat")


def test_a_retry_opens_no_second_match(pair):
    def send(index, variant="chess"):
        headers = pair[0].as_operator | {"Idempotency-Key": "order 1"}
        return pair[index % 2].http.post("/v1/matches", json={"variant": variant}, headers=headers)

    with ThreadPoolExecutor(6) as pool:
        opened = [answer.json() for answer in pool.map(send, range(6))]
    assert len({match["id"] for match in opened}) == 1
    for index, (match, move) in enumerate(zip(opened, "e4 e5 d4 d5 c4 c5".split(), strict=True)):
        pair[index % 2].play(match, move)
    assert refusal(send(0, "go")) == (422, "key_reused")


def test_a_payout_job_sees_each_match_once(pair):
    cursor, seen = pair[0].ended(limit=1000)["next"], []
    matches = [pair[0].open(tags={"job": "yes"}) for _ in range(40)]
    with ThreadPoolExecutor(8) as pool:
        ending = [pool.submit(pair[i % 2].act, m, "white", "resign") for i, m in enumerate(matches)]
        while True:
            was_done = all(each.done() for each in ending)
            page = pair[len(seen) % 2].ended(after=cursor, limit=7)
            seen += (match["id"] for match in page["matches"] if match["tags"] == {"job": "yes"})
            cursor = page["next"]
            if was_done and not page["matches"]:
                break
    assert sorted(seen) == sorted(match["id"] for match in matches)


def test_a_site_without_the_workshop(tmp_path):
    flags = "--no-workshop", "--allow-origin", "https://Games.example:443/"
    with Server(tmp_path / "a.db", *flags) as server:
        assert {server.http.get(p).status_code for p in ("/", "/workshop/gallery")} == {404}
        asked = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization",
        }
        for origin, allowed in (("https://games.example", True), ("https://other.example", False)):
            answer = server.http.options("/v1/matches", headers=asked | {"Origin": origin})
            assert ("Access-Control-Allow-Origin" in answer.headers) == allowed


def test_the_guide_to_backends(tmp_path, program):
    guide = (Path(__file__).parents[3] / "docs/guides/http.md").read_text("utf-8")
    script = re.search(r"```bash\n(.*?)```", guide, re.DOTALL)[1]
    job, archive = re.findall(r"```python\n(# (?:payout|archive).py.*?)```", guide, re.DOTALL)
    assert program("curl") and program("jq")
    environment = {"PATH": os.environ["PATH"], "VARIANTRY_OPERATOR_KEY": "secret"}  # and no proxy

    def output(*command):
        command = [part.replace("http://127.0.0.1:8000", server.url) for part in command]
        return subprocess.check_output(command, text=True, env=environment, cwd=tmp_path)

    with Server(tmp_path / "a.db", key="secret") as server:
        printed = output(program("bash"), "-ec", script).splitlines()
        assert printed == re.findall(r"^#> (.*)", script, re.MULTILINE)
        for _ in range(2):
            output(sys.executable, "-c", job)
        output(sys.executable, "-c", archive)
        assert len(server.ended()["matches"]) == 1  # it is too new
        output(sys.executable, "-c", archive.replace("DAYS = 30", "DAYS = -1"))
        assert server.ended()["matches"] == []
    (kept,) = (json.loads(path.read_bytes()) for path in (tmp_path / "archive").iterdir())
    assert kept["tags"]["red"] == "user-1"
    assert variantry.Match.load(json.dumps(kept["saved"])).outcome.winner == "red"
    ledger = sqlite3.connect(tmp_path / "ledger.db").execute("SELECT user, gain FROM payouts")
    assert sorted(ledger) == [("user-1", "5"), ("user-2", "-5")]
