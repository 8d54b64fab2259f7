"""What is particular to SQLite."""

import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from weakref import WeakSet

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.pool import AsyncAdaptedQueuePool

from .address import SqliteFile
from .database import LONG_JOB, Database, Purpose, first_line
from .errors import BadDataError, BusyError, StoreError

SMALL_FILE = 8 * 2**20
"""Up to this many bytes, going through every page takes no time worth saving."""
# SQLite waits for a lock on the real clock and cannot be cancelled, so it must not wait long.
_LOCK_WAIT = 0.5
_BAD_DATA = (sqlite3.IntegrityError, sqlite3.DataError, OverflowError, UnicodeError)


class Sqlite(Database):
    def __init__(self, file: SqliteFile, mode: Literal["ro", "rw", "rwc"] = "rwc") -> None:
        self._path = file.path
        self._drivers: WeakSet[Any] = WeakSet()
        self._may_wipe, self._is_wiping = True, False
        engine = create_async_engine(
            URL.create(
                "sqlite+aiosqlite",
                database=file_uri(file.path),
                query={"mode": mode, "uri": "true"},
            ),
            # `_begin` starts transactions, since the driver's own leave out CREATE and ALTER.
            connect_args={"isolation_level": None, "timeout": _LOCK_WAIT},
            poolclass=AsyncAdaptedQueuePool,
            pool_size=3,
            max_overflow=0,
            hide_parameters=True,
        )
        event.listen(engine.sync_engine, "connect", self._on_connect)
        super().__init__(str(file), engine)

    @classmethod
    def for_inspection(cls, file: SqliteFile) -> "Sqlite":
        """A connection that leaves every file as it was.

        On closing, one that may write folds the log into the database, and one that may not
        leaves behind a log that it had to create. So the choice depends on there being a log.
        """
        return cls(file, "ro" if Path(f"{file.path}-wal").exists() else "rw")

    def check_pages(self, connection: Connection, table: str | None = None) -> None:
        pragma = f"PRAGMA quick_check({table or 1})"
        if connection.exec_driver_sql(pragma).scalar() != "ok":
            raise self._damaged("it fails SQLite's own check")

    def use_wal(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def explain(self, error: BaseException) -> StoreError:
        code, reason = getattr(error, "sqlite_errorcode", 0) & 0xFF, first_line(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._damaged(reason)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return self._busy()
        if isinstance(error, _BAD_DATA):
            return BadDataError(f"The {self.name} refused the data ({reason}). Please report it.")
        return StoreError(
            f"The {self.name} cannot be used ({reason}). Check that the disk has room and that "
            "Monos may write to the file and its folder, or choose another place."
        )

    def lock_out_others(self, connection: Connection) -> None:
        """Every write already has the whole file to itself."""

    async def wipe_deleted(self, *, had_records: bool) -> None:
        """`secure_delete` misses the stale copies that are left when rows move between pages.

        Only rebuilding the file removes those. Saves wait meanwhile, so a large file is rebuilt
        only for someone who had records: asking again and again must not hold up every game.
        """

        def wipe(connection: Connection) -> None:
            if not self._may_wipe:
                raise StoreError(f"The {self.name} is closing. It is rebuilt after the next start.")
            self._is_wiping = True
            try:
                if had_records or self._path.stat().st_size <= SMALL_FILE:
                    connection.exec_driver_sql("VACUUM")
                if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise self._busy()
            finally:
                self._is_wiping = False

        async with self._one_writer:
            await self.run(wipe, limit=LONG_JOB)

    async def stop_wiping(self) -> None:
        self._may_wipe = False
        # An interrupt that comes just before a statement begins is lost, so it is repeated.
        while self._is_wiping:
            await self._interrupt()
            await asyncio.sleep(0.02)

    async def aclose(self) -> None:
        if self._running:
            await self._interrupt()
        await super().aclose()

    async def _interrupt(self) -> None:
        for driver in list(self._drivers):
            with suppress(ValueError, sqlite3.ProgrammingError):  # It has closed already.
                await driver.interrupt()

    def _on_connect(self, connection: Any, _record: object) -> None:
        self._drivers.add(connection.driver_connection)
        cursor = connection.cursor()
        cursor.execute("PRAGMA secure_delete = ON")
        # With WAL, this loses nothing when the process is killed, and spares a sync per save.
        cursor.execute("PRAGMA synchronous = NORMAL")
        cursor.close()

    def _begin(self, connection: Connection, purpose: Purpose) -> None:
        if purpose is Purpose.SNAPSHOT:
            connection.exec_driver_sql("BEGIN")
        elif purpose is not Purpose.READ:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _drop_connections(self) -> None:
        """A statement ends by itself, since its wait for a lock is short."""

    async def _disconnect(self) -> None:
        threads = [driver._thread for driver in self._drivers]
        await self._engine.dispose()
        for thread in threads:
            thread.join(0.1)  # Each has answered its last request, and has only to return.

    def _busy(self) -> BusyError:
        return BusyError(f"The {self.name} is locked. Close any other program that has it open.")

    def _damaged(self, reason: str) -> StoreError:
        return StoreError(
            f"The {self.name} is damaged ({reason}). Restore a backup, or move the file away "
            "to start afresh."
        )


def file_uri(path: Path) -> str:
    # SQLite wants a Windows network share in the path, not as the URI's host.
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
