"""Matches in a database: each one's opening, and its actions in order."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from .database import Database
from .tables import ACTIONS, END_COUNTER, MATCHES

_M = MATCHES.c
_ADD_ACTION = ACTIONS.insert()
_ADVANCE = MATCHES.update().where(
    _M.id == sa.bindparam("match"),
    _M.version == sa.bindparam("old_version"),
    _M.seats_version == sa.bindparam("old_seats_version"),
    _M.ending.is_(None),
)
_HEAD = sa.select(_M.version, _M.seats, _M.seats_version, _M.status, _M.ending).where(
    _M.id == sa.bindparam("match")
)
_VERSIONS = sa.select(_M.id, _M.version).where(_M.id.in_(sa.bindparam("ids")))
_DUE = sa.select(_M.id).where(_M.due <= sa.bindparam("now")).order_by(_M.due)
_ACTIONS = (
    sa.select(ACTIONS.c.data)
    .where(ACTIONS.c.match_id == sa.bindparam("match"))
    .where(ACTIONS.c.version.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(ACTIONS.c.version)
)
# What `_append` does, in one exchange with PostgreSQL. Each further one would wait for the
# interpreter's lock, and on a busy service that is most of a move's time.
_APPEND_AT_ONCE = sa.text("""
    WITH entries AS (
        SELECT * FROM json_to_recordset(CAST(:entries AS json)) AS given (
            n int, id text, version int, seats_version int, actions text[], due float8, status text
        )
    ), locked AS (
        SELECT id FROM matches WHERE id = ANY (ARRAY (SELECT id FROM entries))
        ORDER BY id FOR UPDATE
    ), advanced AS (
        UPDATE matches AS m
        SET version = e.version + cardinality(e.actions), due = e.due, status = e.status
        FROM entries AS e
        WHERE m.id = ANY (ARRAY (SELECT id FROM locked)) AND m.id = e.id AND m.version = e.version
            AND m.seats_version = e.seats_version AND m.ending IS NULL
        RETURNING e.*
    ), added AS (
        INSERT INTO actions (match_id, version, data)
        SELECT id, version + place, data
        FROM advanced, unnest(actions) WITH ORDINALITY AS action (data, place)
    )
    SELECT n FROM advanced
""")


@dataclass(frozen=True)
class Entry:
    """New actions. They are stored only if the match and its seats still have these versions."""

    id: str
    version: int
    seats_version: int
    actions: Sequence[str]
    due: float | None
    status: str
    ending: str | None


class News(NamedTuple):
    actions: list[str]
    seats: str
    seats_version: int
    status: str | None
    ending: str | None


class _Outdated(Exception):
    pass


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, **row: Any) -> bool:
        """False if a match has that `request_key` already."""
        try:
            with self.database.transaction() as connection:
                connection.execute(MATCHES.insert(), row | {"version": 0})
        except IntegrityError:
            return False
        return True

    def opening(self, id: str) -> tuple[str, str] | None:
        """Its saved form before any action, and its tags."""
        rows = self.database.rows(sa.select(_M.opening, _M.tags).where(_M.id == id))
        return next(map(tuple, rows), None)

    def opened_by(self, request_key: str) -> tuple[str, str] | None:
        """The id of the match that this key has opened, and the hash of that request."""
        query = sa.select(_M.id, _M.request_hash).where(_M.request_key == request_key)
        return next(map(tuple, self.database.rows(query)), None)

    def news(self, id: str, since: int) -> News:
        """The match as it is now, with only the actions after the first `since`."""
        ((version, *rest),) = self.database.rows(_HEAD, {"match": id})
        span = {"match": id, "first": since + 1, "last": version}
        rows = self.database.rows(_ACTIONS, span) if version > since else ()
        return News([row.data for row in rows], *rest)

    def append(self, entries: Sequence[Entry]) -> list[bool]:
        """Whether each is now stored for good."""
        if not self.database.is_sqlite and not any(entry.ending for entry in entries):
            given = json.dumps([vars(entry) | {"n": n} for n, entry in enumerate(entries)])
            stored = {row.n for row in self.database.rows(_APPEND_AT_ONCE, {"entries": given})}
            return [n in stored for n in range(len(entries))]
        ordered = sorted(entries, key=lambda entry: entry.id)  # so that instances cannot deadlock
        try:
            with self.database.transaction() as connection:
                _append(connection, ordered)
                _number_endings(connection, [entry for entry in entries if entry.ending])
        except _Outdated:
            return [len(entries) > 1 and self.append([entry])[0] for entry in entries]
        return [True] * len(entries)

    def replace_seats(self, id: str, seats_version: int, seats: str) -> bool:
        """False if they have changed since that version."""
        update = MATCHES.update().where(_M.id == id, _M.seats_version == seats_version)
        with self.database.transaction() as connection:
            done = connection.execute(update.values(seats=seats, seats_version=seats_version + 1))
            return done.rowcount == 1

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        waiting = list(ids)
        for at in range(0, len(waiting), 500):
            found.update(map(tuple, self.database.rows(_VERSIONS, {"ids": waiting[at : at + 500]})))
        return found

    def take_due(self, now: float, lease: float, most: int) -> list[str]:
        """Matches that need the service. If it dies on one, that one falls due again."""
        ids = sorted(row.id for row in self.database.rows(_DUE.limit(most), {"now": now}))
        if not ids:
            return []
        taking = MATCHES.update().where(_M.due <= now).values(due=now + lease)
        with self.database.transaction() as connection:
            return [id for id in ids if connection.execute(taking.where(_M.id == id)).rowcount]

    def set_due(self, id: str, version: int, due: float | None) -> None:
        update = MATCHES.update().where(_M.id == id, _M.version == version)
        with self.database.transaction() as connection:
            connection.execute(update.values(due=due))

    def ended(self, after: int, most: int) -> list[Any]:
        """In the order in which they ended."""
        query = sa.select(_M.id, _M.tags, _M.ending, _M.end_number).where(_M.end_number > after)
        return self.database.rows(query.order_by(_M.end_number).limit(most))

    def with_status(self, status: str, after: str, most: int) -> list[Any]:
        """In the order of their ids."""
        query = sa.select(_M.id, _M.tags, _M.version).where(_M.status == status, _M.id > after)
        return self.database.rows(query.order_by(_M.id).limit(most))

    def without_status(self) -> list[str]:
        """The ids of the matches of format 1, in the order of their last actions."""
        last = (ACTIONS.c.match_id == _M.id) & (ACTIONS.c.version == _M.version)
        query = sa.select(_M.id, ACTIONS.c.data).outerjoin(ACTIONS, last).where(_M.status.is_(None))
        times = {
            id: json.loads(data or "{}").get("time", 0) for id, data in self.database.rows(query)
        }
        return sorted(times, key=times.__getitem__)


def _append(connection: sa.Connection, entries: Sequence[Entry]) -> None:
    heads = [
        {
            "match": entry.id,
            "old_version": entry.version,
            "old_seats_version": entry.seats_version,
            "version": entry.version + len(entry.actions),
            "due": entry.due,
            "status": entry.status,
        }
        for entry in entries
    ]
    if connection.execute(_ADVANCE, heads).rowcount < len(entries):
        raise _Outdated
    rows = [
        {"match_id": entry.id, "version": version, "data": data}
        for entry in entries
        for version, data in enumerate(entry.actions, entry.version + 1)
    ]
    if rows:
        connection.execute(_ADD_ACTION, rows)


def _number_endings(connection: sa.Connection, entries: Sequence[Entry]) -> None:
    for entry in entries:
        counting = END_COUNTER.update().values(last=END_COUNTER.c.last + 1)
        number = connection.scalar(counting.returning(END_COUNTER.c.last))
        ending = {"ending": entry.ending, "end_number": number}
        connection.execute(MATCHES.update().where(_M.id == entry.id).values(ending))
