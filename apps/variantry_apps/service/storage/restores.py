"""Telling a restored database from one whose service has only stopped."""

import sqlalchemy as sa

from .database import Database
from .tables import HEARTBEAT

BACKUP_MARK = "variantry_backup"  # a table that only our copy of a SQLite file has
# A dump keeps the column `home`, but is restored into another server or another table.
_HERE = sa.literal_column(
    "(SELECT system_identifier || '/' || CAST(CAST('heartbeat' AS regclass) AS oid)"
    " FROM pg_control_system())",
    sa.Text,
)


def is_restored(database: Database) -> bool:
    if database.is_sqlite:
        return sa.inspect(database.engine).has_table(BACKUP_MARK)
    return bool(database.rows(HEARTBEAT.select().where(HEARTBEAT.c.home != _HERE)))


def take_as_original(database: Database) -> None:
    if database.is_sqlite:
        database.write(sa.text(f"DROP TABLE IF EXISTS {BACKUP_MARK}"))
    else:
        database.write(HEARTBEAT.update().values(home=_HERE))
