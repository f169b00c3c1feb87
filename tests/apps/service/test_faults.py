"""Restarts, changed plugins, and databases that are down or wrongly named."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from servers import PostgreSQL, Server, refusal, until
from terminal import run

from variantry import VariantryError
from variantry_apps.service.storage.database import Database

pytestmark = pytest.mark.xdist_group("service")


def test_a_database_that_cannot_be_used(tmp_path):
    Database(f"sqlite:///{tmp_path}/a.db")
    with sqlite3.connect(tmp_path / "a.db") as connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    assert "from a later release" in run("serve", "--database", tmp_path / "a.db").stderr
    assert "cannot open the database" in run("serve", "--database", tmp_path / "no" / "a.db").stderr


def test_first_starts_on_one_sqlite_file_wait_for_each_other(tmp_path):
    holder = sqlite3.connect(tmp_path / "a.db", isolation_level=None)
    holder.execute("BEGIN IMMEDIATE")  # which makes a change to WAL mode fail at once
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(Database, str(tmp_path / "a.db"))
        time.sleep(0.5)
        holder.execute("COMMIT")
    assert opening.result().rows(sa.text("PRAGMA journal_mode")) == [("wal",)]


@pytest.fixture(scope="module")
def postgresql(program):
    with PostgreSQL(program("initdb")) as postgresql:
        yield postgresql


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=requier", "invalid sslmode"),
        ("sslmode=REQUIRE", "invalid sslmode"),
        ("SSLMODE=require", "invalid URI query parameter"),
        ("sslmode=verify-full&sslrootcert=root.crt", "does not support SSL"),
    ],
)
def test_a_connection_is_never_less_safe_than_was_asked(postgresql, query, cause):
    with pytest.raises(VariantryError, match=cause):
        Database(f"{postgresql.url}?{query}")


def test_an_address_in_libpqs_other_forms(postgresql):
    for address in (
        f"postgres:///postgres?host={postgresql.folder}&port={postgresql.port}&user=test&connect_timeout=5",
        f"host=127.0.0.1 port={postgresql.port} user=test dbname=postgres",
        postgresql.url.replace("://", "+pg8000://"),
    ):
        assert Database(address).rows(sa.text("SELECT current_user")) == [("test",)]


def test_postgresql_restarts(postgresql):
    with Server(postgresql.url, "--refund-downtime") as server:
        match = server.open(clock={"per_move": 300})
        with server.events(match) as events:
            postgresql.stop()
            assert refusal(server.act(match, "white", "moves", move="e4")) == (503, "no_database")
            assert refusal(server.http.get("/health")) == (503, "no_database")
            server.skip(300)
            postgresql.start()
            until(lambda: server.act(match, "white", "moves", move="e4", ply=0).is_success)
            assert [next(events)["action"]["type"] for _ in range(3)] == [
                "pause",
                "unpause",
                "move",
            ]
        assert "Traceback" not in server.logged()


def test_time_that_was_lost_while_the_service_was_down_is_given_back(tmp_path):
    with Server(tmp_path / "a.db", "--refund-downtime") as server:
        match = server.open(clock={"main": 300})
        server.kill()
        server.skip(300)
        server.launch()
        until(server.is_up)
        assert server.play(match, "e4")["outcome"] is None


REACH = """
import variantry

class Reach(variantry.Rule):
    name = "reach"

    @variantry.hookimpl
    def stop(self, position):
        return variantry.Outcome("white", "reach") if "e4" in position.pieces() else None
"""


def test_a_result_outlasts_its_plugin(tmp_path):
    plugin = tmp_path / "reach.py"
    plugin.write_text(REACH)
    with Server(tmp_path / "a.db", "--plugin", plugin) as server:
        match = server.open(
            None, definition='extends = "chess"\n[rules.reach]', stake={"amount": 5}
        )
        ended = server.play(match, "e4")
    plugin.write_text(REACH.replace('"white"', '"black" '))
    for flags, report in ((["--plugin", plugin], "a win for black"), ([], 'no rule "reach"')):
        with Server(tmp_path / "a.db", *flags, key="secret") as server:
            state = server.get(match)
            assert report in state["disagreement"] and state | {"disagreement": None} == ended
            assert server.ended()["matches"][0]["settlement"]["gains"]["white"] == "5"
