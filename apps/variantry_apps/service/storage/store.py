"""Matches in a database: each one's opening, and its actions in order."""

import ssl
import threading
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib.resources import files
from typing import Any, NamedTuple

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from variantry import VariantryError

TABLES = sa.MetaData()
MATCHES = sa.Table(
    "matches",
    TABLES,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("opening", sa.Text, nullable=False),  # the saved match, before any action
    sa.Column("seats", sa.Text, nullable=False),  # JSON: each seat's token's hash, or its bot
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("due", sa.Double, index=True),  # when the service itself must next act
)
ACTIONS = sa.Table(
    "actions",
    TABLES,
    sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("data", sa.Text, nullable=False),
)
_MIGRATION_LOCK = 0x7661726961
_ADD_ACTION = ACTIONS.insert()
_ADVANCE = MATCHES.update().where(MATCHES.c.id == sa.bindparam("match"))
_NEWER = (
    sa.select(ACTIONS.c.data)
    .where(ACTIONS.c.match_id == sa.bindparam("match"), ACTIONS.c.version > sa.bindparam("since"))
    .order_by(ACTIONS.c.version)
)


class Entry(NamedTuple):
    id: str
    version: int
    data: str
    due: float | None


class Store:
    """Raises VariantryError if the database cannot be opened and brought up to date."""

    def __init__(self, address: str) -> None:
        try:
            self.engine = _engine(
                sa.make_url(address if "://" in address else f"sqlite:///{address}")
            )
            self.is_sqlite = self.engine.dialect.name == "sqlite"
            self._migrate()
        except (SQLAlchemyError, ImportError, OSError, TypeError, ValueError) as error:
            raise VariantryError(
                f"cannot open the database: {getattr(error, 'orig', error)}"
            ) from None
        except alembic.util.CommandError as error:
            raise VariantryError(f"the database is from a later release ({error})") from None
        # SQLite has one writer, and makes the others sleep far longer than a write takes.
        self._writing: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )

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

    def create(self, id: str, opening: str, seats: str, due: float | None) -> None:
        with self._writing, self.engine.begin() as connection:
            row = {"id": id, "opening": opening, "seats": seats, "version": 0, "due": due}
            connection.execute(MATCHES.insert(), row)

    def opening(self, id: str) -> tuple[str, str] | None:
        query = sa.select(MATCHES.c.opening, MATCHES.c.seats).where(MATCHES.c.id == id)
        with self.engine.connect() as connection:
            row = connection.execute(query).first()
        return row and (row.opening, row.seats)

    def actions(self, id: str, since: int) -> list[str]:
        with self.engine.connect() as connection:
            return list(connection.scalars(_NEWER, {"match": id, "since": since}))

    def append(self, entries: Sequence[Entry]) -> list[bool]:
        """Whether each is now stored for good. One is not if another action took its version."""
        ordered = sorted(entries, key=lambda entry: entry.id)  # so that instances cannot deadlock
        rows = [{"match_id": e.id, "version": e.version, "data": e.data} for e in ordered]
        heads = [{"match": e.id, "version": e.version, "due": e.due} for e in ordered]
        try:
            with self._writing, self.engine.begin() as connection:
                connection.execute(_ADD_ACTION, rows)
                connection.execute(_ADVANCE, heads)
        except IntegrityError:
            return [len(entries) > 1 and self.append([entry])[0] for entry in entries]
        return [True] * len(entries)

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        waiting = list(ids)
        with self.engine.connect() as connection:
            for at in range(0, len(waiting), 500):
                query = sa.select(MATCHES.c.id, MATCHES.c.version)
                rows = connection.execute(query.where(MATCHES.c.id.in_(waiting[at : at + 500])))
                found |= {row.id: row.version for row in rows}
        return found

    def take_due(self, now: float, lease: float, most: int) -> list[str]:
        """Matches that need the service. If it dies on one, that one falls due again."""
        query = sa.select(MATCHES.c.id).where(MATCHES.c.due <= now).order_by(MATCHES.c.due)
        with self.engine.connect() as connection:
            ids = list(connection.scalars(query.limit(most)))
        if not ids:
            return []
        taking = MATCHES.update().where(MATCHES.c.id.in_(ids), MATCHES.c.due <= now)
        with self._writing, self.engine.begin() as connection:
            return list(connection.scalars(taking.values(due=now + lease).returning(MATCHES.c.id)))

    def set_due(self, id: str, version: int, due: float | None) -> None:
        with self._writing, self.engine.begin() as connection:
            connection.execute(
                _ADVANCE.where(MATCHES.c.version == version), {"match": id, "due": due}
            )

    def ping(self) -> None:
        with self.engine.connect() as connection:
            connection.execute(sa.select(1))


def _engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise ValueError("a database in memory would lose its matches; name a file")
        engine = sa.create_engine(url, pool_size=16, connect_args={"timeout": 30})
        sa.event.listen(engine, "connect", _make_durable)
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise ValueError("it should be sqlite:///FILE or postgresql://...")
    extra: dict[str, Any] = {}
    if "+" not in url.drivername:
        query = dict(url.query)
        mode = query.pop("sslmode", "prefer")
        context = ssl.create_default_context() if str(mode).startswith("verify") else None
        extra = {
            "timeout": 30,
            "ssl_context": {"disable": False, "require": True}.get(str(mode), context),
        }
        if str(host := query.pop("host", "")).startswith("/"):
            extra["unix_sock"] = f"{host}/.s.PGSQL.{query.pop('port', url.port or 5432)}"
        url = url.set(drivername="postgresql+pg8000", query=query)
    return sa.create_engine(url, pool_size=10, connect_args=extra, hide_parameters=True)


def _make_durable(connection: Any, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
