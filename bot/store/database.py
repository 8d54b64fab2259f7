"""Runs work on a database within a time limit, and turns each failure into a `StoreError`."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from enum import Enum, auto
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import StatementError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from .errors import StoreError

T = TypeVar("T")
WriteGuard = Callable[[Connection], None]
"""Runs first in each write's transaction, and raises a `StoreError` to forbid it."""

PROMPT = 2.0
"""Seconds that a person is kept waiting by a database that does not answer."""
PATIENT = 15.0
"""Seconds for work that nobody is waiting for."""
LONG_JOB = 600.0
"""Seconds for work that grows with the database, such as a migration."""
_WAIT_BEFORE_CANCELLING, _WAIT_AFTER_CANCELLING = 0.25, 1.25


class Purpose(Enum):
    """What a transaction is for, which decides how it begins."""

    READ = auto()
    WRITE = auto()
    SNAPSHOT = auto()
    """Many reads, for as long as they take, of the database as it was at the first."""
    LOAD = auto()
    """Many writes, for as long as they take, to a database that nothing else is using."""


class Database(ABC):
    """What SQLite and PostgreSQL share. Work is a plain function of a connection."""

    def __init__(self, name: str, engine: AsyncEngine) -> None:
        self.name = name
        self._engine = engine
        self._one_writer = asyncio.Lock()
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._guard: WriteGuard | None = None

    def guard_writes(self, guard: WriteGuard) -> None:
        self._guard = guard

    async def run(
        self,
        work: Callable[[Connection], T],
        *,
        writes: bool = False,
        reach: float = PROMPT,
        limit: float = PROMPT,
    ) -> T:
        """Commit `work`, allowing `reach` seconds to get a connection and `limit` in all."""
        if self._closed:
            raise StoreError(f"The {self.name} has been closed. Start Monos again.")
        # A driver that is cancelled tidies up by talking to the very server that has hung.
        # The work gets a task of its own, so that the caller need not wait for that.
        reached = asyncio.Event()
        task = asyncio.create_task(self._transact(work, writes, reached), name="monos-query")
        self._running.add(task)
        task.add_done_callback(self._finished)
        await asyncio.wait([task], timeout=min(reach, limit))
        if not task.done() and reached.is_set() and limit > reach:
            await asyncio.wait([task], timeout=limit - reach)
        if not task.done():
            self._drop_connections()
            task.cancel()
        if not task.done() or task.cancelled():
            raise self.explain(TimeoutError("no answer in time"))
        return task.result()

    @asynccontextmanager
    async def transaction(self, purpose: Purpose) -> AsyncIterator[AsyncConnection]:
        """A transaction with no time limit, for work that spans two databases."""
        with self.explaining_errors():
            async with self._engine.begin() as connection:
                await connection.run_sync(self._begin, purpose)
                yield connection

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            cause = error.orig if isinstance(error, StatementError) and error.orig else error
            raise self.explain(cause) from None

    async def aclose(self) -> None:
        self._closed = True
        if self._running:
            # Cancelling a query can strand one of SQLAlchemy's own tasks, so it is the last resort.
            await asyncio.wait(self._running, timeout=_WAIT_BEFORE_CANCELLING)
        if self._running:
            self._drop_connections()
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=_WAIT_AFTER_CANCELLING)
        await self._disconnect()

    async def _transact(
        self, work: Callable[[Connection], T], writes: bool, reached: asyncio.Event
    ) -> T:
        turn = self._one_writer if writes else nullcontext()
        async with turn, self.transaction(Purpose.WRITE if writes else Purpose.READ) as connection:
            if writes and self._guard:
                await connection.run_sync(self._guard)
            reached.set()
            return await connection.run_sync(work)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Its caller may have given up, and asyncio would complain.

    @abstractmethod
    def explain(self, error: BaseException) -> StoreError:
        """A driver's error, as the operator should read it."""

    @abstractmethod
    def lock_out_others(self, connection: Connection) -> None:
        """Make any other process that calls this wait until this write ends."""

    @abstractmethod
    async def wipe_deleted(self, *, had_records: bool) -> None:
        """Remove what the database's files still hold of deleted rows, if Monos can."""

    @abstractmethod
    async def stop_wiping(self) -> None:
        """Interrupt `wipe_deleted` and refuse any more of it, so that saves get their turn."""

    @abstractmethod
    def _begin(self, connection: Connection, purpose: Purpose) -> None: ...

    @abstractmethod
    def _drop_connections(self) -> None:
        """End at once whatever is waiting on the database."""

    @abstractmethod
    async def _disconnect(self) -> None: ...


def first_line(error: BaseException) -> str:
    """The later lines of a driver's message may quote a row, with people's names."""
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
