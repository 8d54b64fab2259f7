"""Looks a database over before anything is written to it, and brings its tables up to date."""

import asyncio
import os
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, column, inspect, select, table

from ...database_url import Address, SqliteFile, parse
from .. import tables
from ..errors import BusyError, StoreError
from . import trial
from .database import LONG_TIMEOUT, Database, Purpose
from .postgres import Postgres
from .sqlite import Sqlite

T = TypeVar("T")

CONNECT_TIMEOUT = 10.0
SMALL_FILE = 8 * 2**20
"""Up to this many bytes, checking every page takes no time worth saving."""
_LOCK_TRIES = 10
# Alembic keeps its connection in a global, so two stores in one process must take turns.
_alembic: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


def address_of(url: str) -> Address:
    try:
        return parse(url)
    except ValueError as error:
        raise StoreError(f"DATABASE_URL must be {error}, or unset for the default.") from None


async def open_database(url: str) -> Database:
    address = address_of(url)
    revision = None
    database: Database
    if isinstance(address, SqliteFile):
        revision = await _inspect_file(address, thorough=False)
        create_folder(address)
        database = Sqlite(address)
    else:
        database = Postgres(address)
    try:
        if isinstance(database, Sqlite):
            await _run(database, database.use_wal, Purpose.MAINTAIN)
        else:
            revision = await _run(database, partial(read_revision, database))
        if revision != tables.REVISIONS[-1]:
            async with _alembic.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                await _run(database, partial(_migrate, database), Purpose.WRITE)
    except BaseException:
        await database.aclose()
        raise
    return database


async def check(url: str) -> str:
    """One line on a database that Monos can use, or `StoreError`. Nothing is changed."""
    address = address_of(url)
    revision = await inspect_database(address, thorough=True)
    if revision is None:
        return f"The {address} will be set up at the first start."
    if revision != tables.REVISIONS[-1]:
        return f"The {address} will be upgraded at the next start."
    database = Sqlite(address, "rw") if isinstance(address, SqliteFile) else Postgres(address)
    async with aclosing(database):
        await _run(database, trial.save_and_roll_back, Purpose.WRITE)
    return f"The {address} is ready."


async def is_set_up(url: str) -> bool:
    """Whether it has Monos's tables."""
    return await inspect_database(address_of(url)) is not None


async def inspect_database(address: Address, *, thorough: bool = False) -> str | None:
    """Its revision, or None if it can be set up. Raises if Monos cannot use it."""
    if isinstance(address, SqliteFile):
        return await _inspect_file(address, thorough=thorough)
    async with aclosing(Postgres(address)) as database:
        revision = await _run(database, partial(read_revision, database))
        if revision is None:
            await _run(database, database.check_may_create)
        return revision


async def _inspect_file(file: SqliteFile, *, thorough: bool) -> str | None:
    if not (size := _writable_size(file)):
        return None

    def look(connection: Connection) -> str | None:
        revision = read_revision(database, connection)
        # Checking every page of a large file would hold up the start.
        if thorough or size <= SMALL_FILE:
            database.check_pages(connection)
        elif revision is not None:
            database.check_pages(connection, tables.live_games.name)
        return revision

    async with aclosing(Sqlite.for_inspection(file)) as database:
        return await _run(database, look)


def _writable_size(file: SqliteFile) -> int:
    """The file's size, or 0 if it has yet to be created."""
    try:
        nearest = next(path for path in (file.path, *file.path.parents) if path.exists())
        exists = nearest == file.path
        if nearest.is_dir() == exists:
            raise _unwritable(file, f"{nearest} is not a {'file' if exists else 'folder'}")
        for path in (nearest, nearest.parent) if exists else (nearest,):
            if not os.access(path, os.W_OK):
                raise _unwritable(file, f"{path} is read-only")
        return nearest.stat().st_size if exists else 0
    except (OSError, StopIteration) as error:
        raise _unwritable(file, str(error) or "there is no such drive") from None


def create_folder(file: SqliteFile) -> None:
    try:
        file.path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(file, str(error)) from None


def _unwritable(file: SqliteFile, reason: str) -> StoreError:
    return StoreError(
        f"The {file} cannot be written ({reason}). Put that right, or choose another place."
    )


def read_revision(database: Database, connection: Connection) -> str | None:
    """The last migration that was run, if any. Refuses a newer or incomplete set of tables."""
    expected = set(tables.metadata.tables)
    present = set(inspect(connection).get_table_names())
    if not present & {tables.VERSION_TABLE, *expected}:
        return None
    revision: str | None = None
    if tables.VERSION_TABLE in present:
        revision = connection.scalar(select(table(tables.VERSION_TABLE, column("version_num"))))
    if revision is not None and revision not in tables.REVISIONS:
        raise StoreError(
            f"The {database.name} was made by a newer version of Monos, and has been left as it "
            "is. Upgrade Monos, or choose another database."
        )
    if revision == tables.REVISIONS[-1] and not expected <= present:
        # Another process may have finished migrating between the two questions.
        present = set(inspect(connection).get_table_names())
    if revision is None or (revision == tables.REVISIONS[-1] and not expected <= present):
        missing = ", ".join(sorted(expected - present)) or "its version"
        raise StoreError(
            f"The {database.name} is damaged (it lacks {missing}). Restore a backup, or choose "
            "another database."
        )
    return revision


def _migrate(database: Database, connection: Connection) -> None:
    from .. import migrations  # Alembic is slow to import, and most starts do not need it.

    database.lock_out_others(connection)
    if read_revision(database, connection) != tables.REVISIONS[-1]:
        migrations.upgrade(connection)
        read_revision(database, connection)  # Undoes the upgrade if a table is missing.


async def _run(
    database: Database, work: Callable[[Connection], T], purpose: Purpose = Purpose.READ
) -> T:
    """Another process that is starting too may hold the lock for a while."""
    attempt = partial(
        database.run, work, purpose, connect_timeout=CONNECT_TIMEOUT, timeout=LONG_TIMEOUT
    )
    for _ in range(_LOCK_TRIES - 1):
        try:
            return await attempt()
        except BusyError:
            await asyncio.sleep(0.1)
    return await attempt()
