"""Connecting to SQLite or PostgreSQL, and bringing the tables up to date."""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.resources import files
from typing import Any

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from variantry import VariantryError

_MIGRATION_LOCK = 0x766172696
_WAIT_SECONDS = 30
_CONNECT_SECONDS = 10


class Database:
    """Raises VariantryError if the database cannot be opened and brought up to date."""

    def __init__(self, address: str) -> None:
        try:
            self.engine = _engine(address)
            self.is_sqlite = self.engine.dialect.name == "sqlite"
            self._migrate()
        except (SQLAlchemyError, ImportError, OSError, TypeError, ValueError) as error:
            cause = str(getattr(error, "orig", error)).strip()
            raise VariantryError(f"cannot open the database: {cause}") from None
        except alembic.util.CommandError as error:
            raise VariantryError(f"the database is from a later release ({error})") from None
        # SQLite has one writer, and makes the others sleep far longer than a write takes.
        self._writer: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        self._autocommit = (
            self.engine
            if self.is_sqlite
            else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        )

    def rows(self, query: sa.Executable, values: dict[str, Any] | None = None) -> list[Any]:
        """The answer to one statement, which needs no transaction. SQLite must only be read."""
        with self._autocommit.connect() as connection:
            return list(connection.execute(query, values))

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with self._writer, self.engine.begin() as connection:
            yield connection

    def _migrate(self) -> None:
        config = alembic.config.Config()
        folder = str(files(__package__).joinpath("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        with self.engine.begin() as connection:
            # Instances may start together.
            lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")


def _engine(address: str) -> sa.Engine:
    if scheme := re.match(r"postgres(ql)?(\+\w+)?://", address, re.IGNORECASE):
        return _postgresql("postgresql://" + address[scheme.end() :])
    if re.match(r"[a-z_]+ *=", address):  # libpq's other form, as in "host=db dbname=games"
        return _postgresql(address)
    url = sa.make_url(address if "://" in address else f"sqlite:///{address}")
    if url.get_backend_name() != "sqlite":
        raise ValueError("it should be sqlite:///FILE or postgresql://...")
    if url.database in (None, "", ":memory:"):
        raise ValueError("a database in memory would lose its matches; name a file")
    engine = sa.create_engine(url, pool_size=16, connect_args={"timeout": _WAIT_SECONDS})
    sa.event.listen(engine, "connect", _make_durable)
    return engine


def _postgresql(address: str) -> sa.Engine:
    """libpq reads the address, so every one of its settings works and a wrong one is an error."""
    import psycopg

    def connect() -> Any:
        given = psycopg.conninfo.conninfo_to_dict(address)
        default = os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS)
        return psycopg.connect(address, connect_timeout=given.get("connect_timeout", default))

    return sa.create_engine(
        "postgresql+psycopg://", creator=connect, pool_size=10, hide_parameters=True
    )


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    give_up = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this lock by itself, and another instance may be starting.
            if "BUSY" not in error.sqlite_errorname or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")
