"""A backup that is taken while matches are played restores whole."""

import re
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from servers import Server, until
from terminal import run

MOVES = "e4 e5 Nf3 Nc6 Bb5 a6".split()


def with_sqlite(tmp_path, request):
    def back_up():
        done = run("backup", str(tmp_path / "copy.db"), "--database", str(tmp_path / "a.db"))
        assert re.search(r"has \d+ match", done.stdout), done
        assert [path.name for path in tmp_path.glob("[!a]*")] == ["copy.db"]
        assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0

    return tmp_path / "a.db", back_up, tmp_path / "copy.db"


def with_postgresql(tmp_path, request):
    """By the commands in the manual."""
    postgresql = request.getfixturevalue("postgresql")
    live, new = postgresql.new_database(), postgresql.new_database()
    page = (Path(__file__).parents[3] / "docs/guides/deployment.md").read_text("utf-8")
    script = "\n".join(re.findall("^pg_(?:dump|restore) .*", page, re.MULTILINE))
    script = script.replace("postgresql://db/games", live).replace("postgresql://db/restored", new)
    script = re.sub("(?m)^pg_", f"{postgresql.pg_ctl.parent}/pg_", script)
    return live, lambda: subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True), new


@pytest.mark.parametrize("kind", [with_sqlite, with_postgresql])
def test_a_backup_under_load_restores_whole(kind, tmp_path, request):
    database, back_up, copy = kind(tmp_path, request)
    confirmed, stop = {}, threading.Event()

    def play():
        while not stop.is_set():
            match = server.open(stake={"amount": "5"})
            for ply, move in enumerate(MOVES):
                answer = server.act(match, ["white", "black"][ply % 2], "moves", move=move)
                confirmed[match["id"]] = match, answer.raise_for_status().json()
            confirmed[match["id"]] = match, server.act(match, "white", "resign").json()

    with Server(database, key="secret") as server, ThreadPoolExecutor(3) as pool:
        idle = server.open()
        players = [pool.submit(play) for _ in range(3)]
        try:
            until(lambda: len(confirmed) >= 8)
            before, paid = dict(confirmed), server.ended()["matches"]
            back_up()
        finally:
            stop.set()
        for player in players:
            player.result()  # no move was refused meanwhile
    with Server(copy, key="secret") as restored:
        for match, old in before.values():
            now = restored.get(match)
            assert now["version"] >= old["version"] and not now["disagreement"]
            assert now["moves"][: old["ply"]] == old["moves"]
        assert paid and restored.ended()["matches"][: len(paid)] == paid
        restored.operate(idle, "unpause").raise_for_status()
        assert restored.play(idle, "e4")["ply"] == 1  # with its old token


@pytest.mark.parametrize("kind", [with_sqlite, with_postgresql])
@pytest.mark.parametrize("flag", ["--refund-downtime", "--no-refund-downtime"])
def test_no_clock_runs_in_a_restored_database_until_the_operator_says_so(
    kind, flag, tmp_path, request
):
    database, back_up, copy = kind(tmp_path, request)
    terms = {"key": "secret", "has_outages": True}
    with Server(database, flag, **terms) as server:
        match = server.open(clock={"per_move": 600})
        server.play(match, "e4")
    back_up()
    with Server(database, flag, **terms) as original:
        assert original.get(match)["status"] == "playing"
        left = original.get(match)["clocks"]["black"]["seconds"]
    with Server(copy, flag, **terms) as restored:
        state = restored.get(match)
        assert (state["status"], state["clocks"]["black"]["running"]) == ("paused", False)
        assert state["clocks"]["black"]["seconds"] > left
        restored.operate(match, "unpause").raise_for_status()
    with Server(copy, flag, **terms) as restarted:
        assert restarted.play(match, "e5")["ply"] == 2


def test_the_operator_can_start_with_every_match_paused(tmp_path):
    with Server(tmp_path / "a.db", key="secret") as server:
        match = server.open(clock={"per_move": 600})
    with Server(tmp_path / "a.db", "--paused", key="secret") as server:
        assert server.get(match)["status"] == "paused"
    assert "needs an operator's key" in run("serve", "--paused").stderr


@pytest.mark.parametrize(
    ("target", "database", "message"),
    [
        ("new.db", "missing.db", "there is no database at"),
        ("new.db", "postgresql://db/games", "use pg_dump"),
        ("new.db", "mysql://db/games", "should be sqlite"),
        ("new.db", "text.db", "not a database"),
        ("text.db", "a.db", "exists already"),
        ("a.db", "a.db", "exists already"),
        ("old.db", "a.db", "old.db-wal exists already"),
        ("nowhere/new.db", "a.db", "there is no folder"),
    ],
)
def test_a_backup_that_cannot_be_made_changes_nothing(
    target, database, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("a.db")) as connection:
        connection.execute("CREATE TABLE matches (id)")
    for name in ("text.db", "old.db-wal"):
        Path(name).write_text("These are only some words.")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run("backup", target, "--database", database)
    assert done.returncode == 1 and message in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
