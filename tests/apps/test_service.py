"""The service's guarantees, against two real processes that share one database."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from records import line, one
from servers import Server, postgresql, until
from terminal import run
from test_match import WALLS

import variantry
from variantry_apps.service.api.errors import STATUS
from variantry_apps.service.storage.store import TABLES, Store

pytestmark = pytest.mark.xdist_group("service")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def database(request, tmp_path_factory, program):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path_factory.mktemp('service')}/matches.db"
    else:
        with postgresql(program("initdb")) as url:
            yield url


@pytest.fixture(scope="module")
def pair(database):
    first, second = Server(database), Server(database)  # they race to make the tables
    with first, second:
        yield first, second


@pytest.fixture
def server(pair):
    return pair[0]


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def test_a_whole_game_over_two_instances(pair):
    match = pair[0].open(stake={"amount": "10", "fee": "5%"}, clock={"main": 600})
    for ply, move in enumerate(["f3", "e5", "g4", "Qh4"]):
        answer = pair[ply % 2].act(match, ["white", "black"][ply % 2], "moves", move=move, ply=ply)
    state = pair[0].get(match)
    assert state == answer.json()
    assert (state["moves"], state["outcome"]["winner"]) == ("f2f3 e7e5 g2g4 d8h4".split(), "black")
    assert state["settlement"] == {"gains": {"white": "-10", "black": "9.5"}, "fee": "0.5"}
    export = f"/v1/matches/{match['id']}/export"
    assert line(one(pair[1].http.get(export).text)).split() == state["moves"]
    assert variantry.Match.load(pair[1].http.get(f"{export}?format=json").text).ply == 4


def test_the_other_actions(pair):
    first, second = pair
    match = first.open("xiangqi")
    first.play(match, "h2e2")
    assert refusal(second.act(match, "red", "moves", move="h0g2")) == (409, "not_your_turn")
    assert refusal(second.act(match, "black", "moves", move="a9a0")) == (422, "illegal_move")
    second.act(match, "red", "offer-takeback")
    assert first.act(match, "black", "accept-takeback").json()["ply"] == 0
    assert refusal(second.act(match, "red", "moves", move="h2e2", ply=0, version=0)) == (
        409,
        "stale",
    )
    second.act(match, "black", "offer-draw")
    assert first.act(match, "red", "accept-draw").json()["outcome"]["reason"] == "agreement"


def test_go_to_a_count(pair):
    match = pair[0].open("go-chinese", options={"size": 5, "komi": 0.5})
    assert pair[0].play(match, WALLS)["count"]["dead"] == ["A3"]
    pair[1].act(match, "white", "accept-count", dead=["A3"])
    outcome = pair[0].act(match, "black", "accept-count", dead=["A3"]).json()["outcome"]
    assert outcome["scores"] == {"black": 15, "white": 10.5}


def test_of_racing_moves_exactly_one_is_taken(pair):
    moves = [f"{file}{rank}" for file in "abcd" for rank in (3, 4)]
    for _ in range(8):
        match = pair[0].open()

        def send(index, match=match):
            return pair[index % 2].act(match, "white", "moves", move=moves[index], ply=0)

        with ThreadPoolExecutor(8) as pool:
            statuses = [answer.status_code for answer in pool.map(send, range(8))]
        assert sorted(statuses) == [200] + [409] * 7
        winner = statuses.index(200)
        with ThreadPoolExecutor(8) as pool:
            assert {answer.status_code for answer in pool.map(send, [winner] * 4)} == {200}
        assert [[m[2:] for m in each.get(match)["moves"]] for each in pair] == [[moves[winner]]] * 2


def test_events_reach_another_instance_and_resume(pair):
    first, second = pair
    match = first.open()
    with second.events(match) as events:
        first.play(match, "e4")
        assert next(events)["last_move"]["notations"] == {"san": "e4"}
    first.play(match, "e5 Nf3")
    first.act(match, "black", "resign")
    with second.events(match, **{"Last-Event-ID": "1"}) as events:
        seen = [(event["version"], event["action"]["type"], event["ply"]) for event in events]
    assert seen == [(2, "move", 2), (3, "move", 3), (4, "resign", 3)]


def test_a_flag_falls_with_nobody_asking(pair):
    match = pair[0].open(clock={"per_move": 0.7})
    with pair[1].events(match) as events:
        assert [event["outcome"]["reason"] for event in events] == ["timeout"]


def test_moves_and_flags_survive_being_killed(database, pair):
    store, acknowledged = Store(database), []
    for each in pair:
        each.kill()
    with Server(database) as server:
        match, timed = server.open("go"), server.open(clock={"per_move": 1})

        def keep_moving():
            for ply, name in enumerate(variantry.load("go").board.names[::2]):
                try:
                    server.act(
                        match, ["black", "white"][ply % 2], "moves", move=name
                    ).raise_for_status()
                except httpx.TransportError:
                    return
                acknowledged.append(name)

        with ThreadPoolExecutor(1) as pool:
            moving = pool.submit(keep_moving)
            until(lambda: acknowledged)
            server.process.kill()
            moving.result()
    for each in pair:
        each.launch()
    until(lambda: all(each.is_up() for each in pair))
    assert "timeout" in until(lambda: store.actions(timed["id"], 0))[0]
    stored = pair[0].get(match)["moves"]
    assert stored[: len(acknowledged)] == acknowledged and len(stored) <= len(acknowledged) + 1


def test_tokens(server, database):
    match, other = server.open(), server.open()
    path = f"/v1/matches/{match['id']}/moves"
    assert refusal(server.http.post(path, json={"move": "e4"})) == (401, "bad_token")
    assert refusal(server.act(other | {"id": match["id"]}, "white", "resign")) == (401, "bad_token")
    assert refusal(server.act(match, "black", "moves", move="e4")) == (409, "not_your_turn")
    server.play(match, "e4")
    with Store(database).engine.connect() as connection:
        rows = [connection.execute(sa.select(table)).all() for table in TABLES.sorted_tables]
    public = repr([[tuple(row) for row in table] for table in rows]) + server.logged()
    assert match["id"] in server.logged()
    assert not [token for token in match["tokens"].values() if token in public]


def test_a_custom_definition(pair):
    match = pair[0].open(None, definition='extends = "chess"\npieces.knight.moves = "C"')
    assert pair[1].play(match, "b1a4")["variant"] == "custom"
    answer = pair[0].http.post("/v1/matches", json={"definition": '\nextends = "ches"'})
    assert (*refusal(answer), answer.json()["problems"][0]["line"]) == (422, "bad_definition", 2)


def test_a_bots_seat(pair):
    match = pair[0].open("duck", bots={"white": {"seconds": 0.05}})
    assert list(match["tokens"]) == ["black"]
    until(lambda: pair[1].get(match)["ply"] == 2)
    pair[1].act(match, "black", "offer-draw")
    assert until(lambda: pair[0].get(match)["offers"]["draw"] is None)
    assert (
        refusal(pair[0].http.post("/v1/matches", json={"variant": "go", "bots": {"x": {}}}))[0]
        == 422
    )


def test_the_schema_is_what_the_migrations_make(database, pair):
    with Store(database).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), TABLES) == []


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """What does not depend on the database is tried once."""
    folder = tmp_path_factory.mktemp("lone")
    (folder / "slow.py").write_text(SLOW)
    with Server(f"sqlite:///{folder}/a.db", "--plugin", folder / "slow.py") as server:
        yield server


SLOW = """
import time, variantry

class Slow(variantry.Rule):
    name = "slow"

    @variantry.hookimpl
    def add_moves(self, position):
        began = time.process_time()
        while position.last_move and time.process_time() < began + 0.7:
            pass
"""
MINE = Path(variantry.__file__).parents[2] / "variants" / "chess.toml"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"variant": "ches"}, (404, "no_such_variant")),
        ({"variant": str(MINE)}, (404, "no_such_variant")),
        ({"definition": 'extends = "variants/chess.toml"'}, (422, "bad_definition")),
        ({"variant": "randomarmy"}, (422, "variant_disabled")),
        ({"variant": "chess", "fen": "8/8"}, (422, "bad_position")),
        ({"variant": "go", "options": {"size": 8}}, (422, "bad_definition")),
        ({"variant": "chess", "moves": ["e4", "e4"]}, (422, "illegal_move")),
        ({"variant": "chess", "moves": ["e4"] * 2001}, (422, "bad_request")),
        ({"definition": "#" * 20_001}, (422, "bad_request")),
        ({"variant": "x" * 600_000}, (413, "too_large")),
        ({}, (422, "bad_request")),
    ],
)
def test_what_the_referee_refuses(lone, body, expected):
    assert refusal(lone.http.post("/v1/referee", json=body)) == expected


def test_the_referee_and_the_catalogue(lone):
    state = lone.http.post("/v1/referee", json={"variant": "xiangqi", "moves": ["C2=5"]}).json()
    assert (state["turn"], state["last_move"]["notations"]["chinese"]) == ("black", "炮二平五")
    assert [entry["name"] for entry in lone.http.get("/v1/variants").json()] == variantry.names()


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ('{"variant": "chess"}', "x-www-form-urlencoded", "Content-Type: application/json"),
        ('{"variant": "chess",}', "json", "not JSON at character"),
        ('{"variant": "chess", "stake": {"amount": 2.5}}', "json", "body.stake.amount: "),
    ],
)
def test_a_malformed_body_is_told_its_fault(lone, text, kind, message):
    headers = {"Content-Type": f"application/{kind}"}
    assert message in lone.http.post("/v1/matches", content=text, headers=headers).json()["message"]


def test_a_new_worker_knows_the_plugins_of_its_first_job(tmp_path):
    (tmp_path / "idle.py").write_text('import variantry\nclass Idle(variantry.Rule): name = "idle"')
    (tmp_path / "lazy.toml").write_text('extends = "chess"\nrules.idle = true')
    plugins = "--plugin", tmp_path / "idle.py", "--plugin", tmp_path
    with Server(f"sqlite:///{tmp_path}/a.db", *plugins) as server:
        match = server.open("lazy", bots={"white": {"seconds": 0.01}})
        until(lambda: server.get(match)["ply"] == 1)
        assert "Traceback" not in server.logged()


def test_a_body_of_no_stated_length_is_limited_too(lone):
    assert lone.http.post("/v1/referee", content=iter([b" " * 300_000] * 2)).status_code == 413


def test_costly_requests_stall_no_match(lone):
    match, slow = lone.open(), {"definition": 'extends = "chess"\n[rules.slow]'}
    with ThreadPoolExecutor(2) as pool:
        body = slow | {"moves": "e4 e5 d4 d5".split()}
        refereed = pool.submit(lone.http.post, "/v1/referee", json=body)
        opened = pool.submit(lone.http.post, "/v1/matches", json=slow)
        time.sleep(0.3)
        assert lone.play(match, "Nf3 Nf6 Nc3 Nc6 a3 a6")["ply"] == 6
        assert not refereed.done()
    assert (refereed.result().status_code, refusal(opened.result())) == (200, (422, "too_costly"))


def test_the_rate_limit(tmp_path):
    with Server(f"sqlite:///{tmp_path}/a.db", "--rate", 1) as server:
        answers = [server.http.get("/health") for _ in range(30)]
    assert (refusal(answers[-1]), answers[-1].headers["Retry-After"]) == ((429, "too_fast"), "1")


def test_schemathesis_finds_no_fault(lone, tmp_path):
    match = lone.open()
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{match["id"]}"\n'
        f'[[operations]]\ninclude-path-regex = "resign|accept"\nparameters."path.id" = "{lone.open()["id"]}"'
    )
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{lone.url}/openapi.json"]
    command += [
        "--checks",
        "not_a_server_error,response_schema_conformance,status_code_conformance",
    ]
    command += [
        "--exclude-path-regex",
        "events",
        "--phases",
        "examples,fuzzing",
        "-n",
        "12",
        "--seed",
        "1",
    ]
    command += ["-H", f"Authorization: Bearer {match['tokens']['white']}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Traceback" not in lone.logged()


def test_a_database_that_cannot_be_used(tmp_path):
    Store(f"sqlite:///{tmp_path}/a.db")
    with sqlite3.connect(tmp_path / "a.db") as connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    assert "from a later release" in run("serve", "--database", tmp_path / "a.db").stderr
    assert "cannot open the database" in run("serve", "--database", tmp_path / "no" / "a.db").stderr


def test_the_guide_to_backends(lone, program):
    guide = (Path(__file__).parents[2] / "docs" / "backends.md").read_text("utf-8")
    script = re.search(r"```bash\n(.*?)```", guide, re.DOTALL)[1]
    assert program("curl") and program("jq")
    command = [program("bash"), "-ec", script.replace("http://127.0.0.1:8000", lone.url)]
    environment = {"PATH": os.environ["PATH"]}  # with no proxy
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    assert done.stdout.splitlines() == re.findall(r"^#> (.*)", script, re.MULTILINE)
    assert [code for code in STATUS if f"`{code}`" not in guide] == []
