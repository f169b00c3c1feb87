"""Copying a SQLite database while the service uses it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import ArgumentError

from variantry import VariantryError

from ..storage.database import sqlite_file
from ..storage.restores import BACKUP_MARK

_WAIT_SECONDS = 30


def back_up(address: str | None, target: Path) -> tuple[Path, int]:
    """Copy the database as it is at one moment. Gives its file, and how many matches were copied.

    The target appears only once it is whole and checked. The source is neither made nor upgraded.
    """
    try:
        source = sqlite_file(address)
    except (ArgumentError, ValueError) as error:
        raise VariantryError(f"cannot open the database: {error}") from None
    if source is None:
        raise VariantryError("this copies only SQLite; for PostgreSQL, use pg_dump --format=custom")
    if not source.is_file():
        raise VariantryError(f"there is no database at {source}; name it with --database")
    if not target.parent.is_dir():
        raise VariantryError(f"there is no folder {target.parent}")
    # SQLite would apply a log that an earlier database of that name has left, and spoil the copy.
    for taken in (Path(f"{target}{suffix}") for suffix in ("", "-wal", "-journal")):
        if taken.exists():
            raise VariantryError(f"{taken} exists already; choose a new name for the backup")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        copy = Path(folder, "copy.db")
        copy.touch(0o600)  # it holds the secrets of live games
        try:
            count = _copy(source, copy)
        except sqlite3.Error as error:
            raise VariantryError(f"cannot back up {source}: {error}") from None
        os.replace(copy, target)
    return source, count


def _copy(source: Path, copy: Path) -> int:
    with (
        closing(sqlite3.connect(source, timeout=_WAIT_SECONDS)) as original,
        closing(sqlite3.connect(copy)) as new,
    ):
        original.backup(new)  # in one step, or each new move would make it start again
        new.execute("PRAGMA journal_mode = DELETE")  # so that the copy is a single file
        new.execute(f"CREATE TABLE IF NOT EXISTS {BACKUP_MARK} (unused)")
        (verdict,) = new.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return int(new.execute("SELECT count(*) FROM matches").fetchone()[0])
