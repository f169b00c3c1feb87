"""Connecting to SQLite or PostgreSQL, and bringing the tables up to date."""

import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy as sa
from platformdirs import user_data_path
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from variantry import VariantryError

from ..settings import LOG

# Instances may start together. One that goes silent meanwhile must not keep the others out.
_MIGRATION_LOCK = f"""
    SET LOCAL idle_in_transaction_session_timeout = '20s';
    SELECT pg_advisory_xact_lock({0x766172696})
"""
_WAIT_SECONDS = 30
_FILE_NAME = "variantry.db"
# A URL, or libpq's other form, as in "host=db dbname=games".
_POSTGRESQL = re.compile(r"((?i:postgres(?:ql)?(?:\+\w+)?://))|[a-z_]+ *=")


class Unconfirmed(SQLAlchemyError):
    """The connection was lost after a statement was sent, so it may have been carried out."""


class Database:
    """Raises VariantryError if the database cannot be opened and brought up to date."""

    def __init__(self, address: str | None) -> None:
        try:
            self.engine = _default_engine() if address is None else _engine(address)
            self.is_sqlite = self.engine.dialect.name == "sqlite"
            self._migrate()
            self.name = self._name()
        except (SQLAlchemyError, ImportError, OSError, TypeError, ValueError) as error:
            cause = str(getattr(error, "orig", error)).strip()
            raise VariantryError(f"cannot open the database: {cause}") from None
        except alembic.util.CommandError as error:
            raise VariantryError(f"the database is from a later release ({error})") from None
        # SQLite has one writer, and makes the others sleep far longer than a write takes.
        self._writer = threading.Lock()

    def rows(self, query: sa.Executable, values: dict[str, Any] | None = None) -> list[Any]:
        """The answer to one statement. SQLite must only be read."""
        with self._connection() as connection:
            return list(connection.execute(query, values))

    def write(self, statement: sa.Executable) -> int:
        """Carry out one statement as a transaction, and give the number of rows that it changed."""
        with self.sqlite_transaction() if self.is_sqlite else self._connection() as connection:
            return connection.execute(statement).rowcount

    @contextmanager
    def sqlite_transaction(self) -> Iterator[sa.Connection]:
        """PostgreSQL gets none of these, since a lost network would leave its locks held."""
        with self._writer, self.engine.begin() as connection:
            yield connection

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        with self.engine.connect() as connection:
            try:
                yield connection
            except DBAPIError as error:
                if error.connection_invalidated:
                    raise Unconfirmed(str(error.orig)) from None
                raise

    def _name(self) -> str:
        """Where it is. An address may hold a password in several ways, so we ask the connection."""
        if self.is_sqlite:
            return str(Path(str(self.engine.url.database)).absolute())
        with self.engine.connect() as connection:
            info = cast(Any, connection.connection.driver_connection).info
            return f"the PostgreSQL database {info.dbname} at {info.host}, port {info.port}"

    def _migrate(self) -> None:
        config = alembic.config.Config()
        folder = str(files(__package__).joinpath("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        engine = self.engine
        if not self.is_sqlite:
            engine = engine.execution_options(isolation_level="READ COMMITTED")
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _MIGRATION_LOCK)
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")


def sqlite_file(address: str | None) -> Path | None:
    """None for PostgreSQL. Raises ValueError if the address is of neither."""
    if address is None:
        return _default_file()
    return None if _POSTGRESQL.match(address) else Path(str(_sqlite_url(address).database))


def _default_file() -> Path:
    """It is the same from every folder, except one in which an earlier release has left games."""
    usual = user_data_path("variantry", appauthor=False) / _FILE_NAME
    here = Path(_FILE_NAME).absolute()
    if not here.is_file() or here == usual:
        return usual
    LOG.warning(
        "using %s, because it is in the current folder. From any other folder the database is %s, "
        "which has other games. Choose one with --database or VARIANTRY_DATABASE",
        here,
        usual,
    )
    return here


def _default_engine() -> sa.Engine:
    file = _default_file()
    file.parent.mkdir(0o700, parents=True, exist_ok=True)  # it holds the secrets of live games
    return _sqlite(sa.URL.create("sqlite", database=str(file)))


def _sqlite_url(address: str) -> sa.URL:
    url = sa.make_url(address if "://" in address else f"sqlite:///{address}")
    if url.get_backend_name() != "sqlite":
        raise ValueError("it should be sqlite:///FILE or postgresql://...")
    if url.database in (None, "", ":memory:"):
        raise ValueError("a database in memory would lose its matches; name a file")
    return url


def _engine(address: str) -> sa.Engine:
    if found := _POSTGRESQL.match(address):
        return _postgresql("postgresql://" + address[found.end() :] if found[1] else address)
    return _sqlite(_sqlite_url(address))


def _sqlite(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(url, pool_size=16, connect_args={"timeout": _WAIT_SECONDS})
    sa.event.listen(engine, "connect", _make_durable)
    return engine


def _postgresql(address: str) -> sa.Engine:
    from . import postgresql  # SQLite works even where psycopg cannot be imported

    return postgresql.engine(address)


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
