"""The log, the metrics and /health."""

import asyncio
import re
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from servers import Server, refusal, until

from variantry_apps.service.app import create_app
from variantry_apps.service.matches import scheduler
from variantry_apps.service.settings import Settings

READER = {"Authorization": "Bearer reader"}
ENTRY = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z (INFO|WARNING|ERROR) |    ")


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    database = tmp_path_factory.mktemp("watched") / "a.db"
    with Server(database, "--metrics-key", "reader", key="operator-secret") as server:
        yield server


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=READER).text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_metrics_need_a_key_which_can_do_nothing_else(watched, lone):
    for server in (watched, lone):
        assert refusal(server.http.get("/metrics")) == (401, "bad_token")
    assert refusal(lone.http.get("/metrics", headers=READER)) == (401, "bad_token")
    assert watched.http.get("/metrics", headers=watched.as_operator).is_success
    assert refusal(watched.http.get("/v1/matches", headers=READER)) == (401, "bad_token")


def test_the_metrics_count_what_happens(watched):
    before = samples(watched.http)
    mated, waiting = watched.open(), watched.open()
    watched.act(mated, "white", "moves", move="e5")
    watched.play(mated, "f3 e5 g4 Qh4")
    watched.http.get("/a-text-of-my-own")
    with watched.socket(waiting, {}):
        until(lambda: samples(watched.http)["variantry_streams",] == 1)
    now = samples(watched.http)
    grown = {key: value - before.get(key, 0) for key, value in now.items()}
    assert grown["variantry_requests_total", "/v1/matches/{id}/moves", "200"] == 4
    assert grown["variantry_request_seconds_count", "/v1/matches/{id}/moves"] == 5
    assert grown["variantry_refusals_total", "illegal_move"] == 1
    assert (grown["variantry_actions_total",], grown["variantry_endings_total",]) == (4, 1)
    assert (grown["variantry_matches", "playing"], now["variantry_ready",]) == (1, 1)
    assert mated["id"] not in str(now) and "my-own" not in str(now)
    page = (Path(__file__).parents[3] / "docs/guides/deployment.md").read_text("utf-8")
    ours = {re.sub("_(bucket|count|sum)$", "", key[0]) for key in now if "variantry" in key[0]}
    assert ours == set(re.findall(r"^\| `(variantry_\w+)", page, re.MULTILINE))


def test_the_log_follows_a_match_and_has_no_token(watched):
    match = watched.open()
    token = match["tokens"]["white"]
    watched.http.get(f"/v1/matches/{match['id']}?token={token}")
    with watched.socket(match, {"token": token}) as socket:
        watched.act(match, "black", "moves", move="e5")
        watched.act(match, "black", "resign")
        socket.recv(30)
    own = "\n".join(re.findall(f"INFO match {match['id']}(.*)", watched.logged()))
    assert re.search(
        "began: chess.*opened a socket.*/moves 409 not_your_turn.*ended: resign.*, won by white",
        own,
        re.DOTALL,
    )
    assert token not in watched.logged() and "operator-secret" not in watched.logged()


def test_a_users_text_cannot_pose_as_an_entry(watched):
    watched.http.get("/a%0Aforged%1B[2J")
    watched.http.get("/health", headers={"Host": "a.\x85forged".encode("latin-1")})
    assert all(ENTRY.match(line) for line in watched.logged().splitlines())
    assert watched.logged().count("forged") == 2 and "\x1b" not in watched.logged()


@pytest.mark.parametrize(
    ("step", "limit", "code"),
    [("_poll", "_LONGEST_POLL", "no_database"), ("_handle_once", "_LONGEST_JAM", "stuck")],
)
def test_an_instance_is_not_ready_while_its_scheduler_hangs(
    step, limit, code, tmp_path, monkeypatch
):
    is_free = asyncio.Event()

    async def hanging(*_):
        await is_free.wait()

    async def health_becomes(client, wanted):
        async with asyncio.timeout(30):
            while refusal(await client.get("/health")) != wanted:
                await asyncio.sleep(0.05)

    async def watch(app):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
        async with app.router.lifespan_context(app), client:
            await client.post("/v1/matches", json={"variant": "chess", "bots": {"white": {}}})
            await health_becomes(client, (503, code))
            assert "variantry_ready 0" in (await client.get("/metrics", headers=READER)).text
            is_free.set()
            await health_becomes(client, (200, None))

    monkeypatch.setattr(scheduler.Scheduler, step, hanging)
    monkeypatch.setattr(scheduler, limit, 0.5)
    asyncio.run(watch(create_app(Settings(str(tmp_path / "a.db"), 1000, metrics_key="reader"))))
