"""The daily challenge's way to the database: one request at a time, and no slap lost."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ...backoff import Backoff
from ...daily.attempt import Attempt
from ...daily.events import AttemptEvent, GoPressed
from ...daily.machine import Progress
from ...store import StoreError
from ...store.daily import AttemptKey, DailyStore, Entrant
from ...store.errors import BadDataError
from ...tasks import cancel

log = logging.getLogger(__name__)

LONGEST_WAIT = 10.0
CLOSING_TIMEOUT = 0.5
MOST_UNSAVED_ATTEMPTS, MOST_UNSAVED_EVENTS = 1_000, 8


class AttemptSaver:
    """What could not be saved is saved when the database is back, before any later press."""

    def __init__(self, store: DailyStore) -> None:
        self._store = store
        self._turn = asyncio.Lock()
        self._unsaved: dict[AttemptKey, tuple[Entrant, tuple[AttemptEvent, ...]]] = {}
        self._alive: dict[int, int] = {}
        self._catching_up: asyncio.Task[None] | None = None
        self._is_closed = False

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[DailyStore]:
        """A crowd queues here, so that a table's save waits behind one request at most."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreError("The database is too slow for the daily challenge.") from None
        try:
            yield self._store
        finally:
            self._turn.release()

    async def attempt(self, entrant: Entrant) -> Attempt:
        async with self.turn():
            if entrant.key in self._unsaved:
                await self._save(entrant)
            return await self._store.attempt(entrant.key)

    async def apply(self, entrant: Entrant, event: AttemptEvent) -> Progress:
        try:
            async with self.turn():
                return await self._save(entrant, event)
        except StoreError:
            # Go is not a race, and can simply be pressed again.
            if not isinstance(event, GoPressed):
                self._remember(entrant, event)
            raise

    def note_alive(self, session_id: int, stamp: int) -> None:
        self._alive[session_id] = max(stamp, self._alive.get(session_id, 0))
        self._catch_up_soon()

    async def close(self) -> None:
        self._is_closed = True
        if self._catching_up:
            await asyncio.wait([self._catching_up], timeout=CLOSING_TIMEOUT)
            await cancel(self._catching_up)

    async def _save(self, entrant: Entrant, *events: AttemptEvent) -> Progress:
        progress = await self._store.apply(entrant, (*self._unsaved_of(entrant.key), *events))
        self._unsaved.pop(entrant.key, None)
        return progress

    def _unsaved_of(self, key: AttemptKey) -> tuple[AttemptEvent, ...]:
        return self._unsaved[key][1] if key in self._unsaved else ()

    def _remember(self, entrant: Entrant, event: AttemptEvent) -> None:
        if entrant.key in self._unsaved or len(self._unsaved) < MOST_UNSAVED_ATTEMPTS:
            events = (*self._unsaved_of(entrant.key), event)
            self._unsaved[entrant.key] = entrant, events[:MOST_UNSAVED_EVENTS]
            self._catch_up_soon()

    def _catch_up_soon(self) -> None:
        if not self._is_closed and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._catch_up(), name="monos-daily")

    async def _catch_up(self) -> None:
        backoff = Backoff(0.25, 5.0)
        while self._unsaved or self._alive:
            try:
                async with self.turn():
                    await self._save_one()
                backoff.reset()
            except StoreError:
                await asyncio.sleep(backoff.next_wait())

    async def _save_one(self) -> None:
        """Slaps go first: once a session is noted as alive, its unanswered flips count as left."""
        if self._unsaved:
            entrant, _ = next(iter(self._unsaved.values()))
            try:
                await self._save(entrant)
            except BadDataError as error:
                log.error("A daily attempt cannot be saved. %s", error)
                del self._unsaved[entrant.key]
        elif self._alive:
            session_id, stamp = next(iter(self._alive.items()))
            await self._store.note_alive(session_id, stamp)
            if self._alive[session_id] == stamp:
                del self._alive[session_id]
