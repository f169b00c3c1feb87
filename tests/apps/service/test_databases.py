"""Databases as sites really have them: behind a pooler, shared, or from an earlier release."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa
from servers import Server, free_port, until
from terminal import run

from variantry_apps.service.storage.database import Database
from variantry_apps.service.storage.outages import Outages
from variantry_apps.service.storage.store import Entry, Store

pytestmark = pytest.mark.xdist_group("service")
RELEASED = Path(__file__).parents[2] / "compatibility" / "released"
POOLER = """
[databases]
* = host=127.0.0.1 port={} user=test
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it would use the user's real games")
def test_the_default_database_is_the_same_from_every_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data?%41"))
    monkeypatch.delenv("VARIANTRY_DATABASE", raising=False)
    usual, old = tmp_path / "data?%41/variantry/variantry.db", tmp_path / "old/variantry.db"
    old.parent.mkdir()
    with Server(None, cwd=tmp_path) as server:
        server.open()
        assert f"kept in {usual}" in server.logged() and "WARNING" not in server.logged()
    assert usual.parent.stat().st_mode & 0o077 == 0
    assert f"has 1 match from {usual}" in run("backup", old.name, cwd=old.parent).stdout

    with Server(None, cwd=old.parent) as server:  # where a file is, as an earlier release left it
        assert f"kept in {old}" in server.logged()
        assert f"other folder the database is {usual}" in server.logged()


@pytest.mark.parametrize("form", ["{start}:hush@{rest}", "{start}@{rest}?password=hush"])
def test_a_database_is_named_without_its_password(postgresql, form):
    start, rest = postgresql.new_database().split("@")
    database = Database(form.format(start=start, rest=rest))
    database.engine.dispose()
    place = f"{rest.partition('/')[2]} at 127.0.0.1, port {postgresql.port}"
    assert database.name == f"the PostgreSQL database {place}"


def test_behind_pgbouncer_with_repeatable_read(postgresql, program):
    url = postgresql.new_database(default_transaction_isolation="repeatable read")
    url = url.replace(f":{postgresql.port}/", f":{(port := free_port())}/")
    settings = Path(postgresql.folder, "pgbouncer.ini")
    settings.write_text(POOLER.format(postgresql.port, port))

    def is_listening():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    def game(number):
        match = (first, second)[number % 2].open(clock={"main": 600})
        second.play(match, "f3 e5")
        first.play(match, "g4 Qh4")
        return match["id"]

    with subprocess.Popen([program("pgbouncer"), "-q", settings], user=postgresql.user) as pooler:
        try:
            until(is_listening)
            first, second = (Server(url, key="secret", has_outages=True) for _ in range(2))
            with first, second, ThreadPoolExecutor(8) as pool:
                played = sorted(pool.map(game, range(32)))
                assert sorted(each["id"] for each in first.ended()["matches"]) == played
                assert "ERROR" not in first.logged() + second.logged()
        finally:
            pooler.kill()


def test_sqlite_gets_no_statement_that_needs_version_3_35(tmp_path):
    database, sent = Database(str(tmp_path / "a.db")), []
    sa.event.listen(database.engine, "before_cursor_execute", lambda *given: sent.append(given[2]))
    store = Store(database)
    store.create({"id": "a", "opening": "", "seats": "", "due": 0})
    assert store.take_due(1, 1, 1) == ["a"]
    store.append([Entry("a", 0, 0, ["{}"], None, "ended", "{}")])
    Outages(database, True)._beat()
    assert [row.end_number for row in store.ended(0, 9)] == [1]
    assert sent and not [text for text in sent if "RETURNING" in text]


@pytest.mark.parametrize("revision", ["ae1027a6acf", "1", "2"])
def test_another_programs_migrations_are_left_alone(postgresql, tmp_path, revision):
    for url in (postgresql.new_database(), f"sqlite:///{tmp_path}/a.db"):
        engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
        with engine.begin() as connection:
            connection.exec_driver_sql("CREATE TABLE alembic_version (version_num varchar(32))")
            connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{revision}')")
        for database in (Database(url), Database(url)):
            assert Store(database).ended(0, 1) == []
            assert database.rows(sa.text("SELECT * FROM alembic_version")) == [(revision,)]


def copied_to(url, file):
    """Make the same tables and rows in PostgreSQL."""
    old, tables = sa.create_engine(f"sqlite:///{file}"), sa.MetaData()
    tables.reflect(old)
    new = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with old.connect() as source, new.begin() as target:
        for table in tables.sorted_tables:
            for column in table.columns:
                column.type = column.type.as_generic()
            table.create(target)
            for row in source.execute(table.select()).mappings():
                target.execute(table.insert(), dict(row))
    return url


@pytest.mark.parametrize("format", [1, 2])
def test_an_upgrade_flags_nobody_and_pays_nothing_again(postgresql, tmp_path, format):
    file = shutil.copy(RELEASED / f"database-{format}.sqlite", tmp_path)
    matches = json.loads((RELEASED / f"database-{format}.json").read_text("utf-8"))
    match, stopped = matches["xiangqi" if format == 1 else "fog"], time.time() - 3600
    with sqlite3.connect(file) as connection:  # as if it had a clock, and had begun just before
        query = "SELECT opening FROM matches WHERE id = ?"
        opening = json.loads(connection.execute(query, [match["id"]]).fetchone()[0])
        opening |= {"clock": {"main": 300}, "time": round(stopped * 1000)}
        values = json.dumps(opening), stopped + 300, match["id"]
        connection.execute("UPDATE matches SET opening = ?, due = ? WHERE id = ?", values)
        update = "UPDATE actions SET data = json_set(data, '$.time', ?) WHERE match_id = ?"
        connection.execute(update, [opening["time"], match["id"]])
        if format == 2:
            connection.execute("UPDATE heartbeat SET time = ?", [stopped + 10])
    url = copied_to(postgresql.new_database(), file)
    with Server(url, key="secret", has_outages=True) as server:
        before = server.ended()
        assert [each["id"] for each in before["matches"]] == [
            matches[name]["id"] for name in matches.keys() & {"teams"}
        ]
        state = server.get(match)
        assert 230 < state["clocks"][state["turn"]]["seconds"] <= 300
        server.act(match, "black", "resign").raise_for_status()
        assert [each["id"] for each in server.ended(after=before["next"])["matches"]] == [
            match["id"]
        ]
    assert not sa.inspect(Database(url).engine).has_table("alembic_version")


def test_the_service_needs_no_more_rights_than_to_own_its_database(postgresql):
    url = postgresql.new_database()
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
    with Server(url.replace("test@", f"{name}@"), key="secret") as server:
        assert server.play(server.open(), "e4")["ply"] == 1
