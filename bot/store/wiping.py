"""Removes the stray copies of a forgotten person's rows. In SQLite that rebuilds the file."""

import asyncio
import logging
import secrets

from sqlalchemy import Connection, delete, insert, select

from .database import PATIENT, Database
from .errors import StoreError
from .models import wipes_due

log = logging.getLogger(__name__)


def note_due(connection: Connection) -> None:
    """Committed with the erasure, so that a wipe that is put off or interrupted is still done."""
    connection.execute(insert(wipes_due).values(wipe_id=secrets.randbits(63)))


class Wiper:
    """Saves wait for a wipe, so a person who asks again waits for the next `catch_up`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._have_asked: set[int] = set()
        self._was_put_off = False
        self._one_at_a_time = asyncio.Lock()

    async def wipe_for(self, user_id: int) -> None:
        if user_id in self._have_asked:
            self._was_put_off = True
        else:
            self._have_asked.add(user_id)
            await self._wipe(was_asked_for=True)

    async def catch_up(self) -> None:
        was_put_off, self._was_put_off = self._was_put_off, False
        self._have_asked.clear()
        await self._wipe(was_asked_for=was_put_off)

    async def _wipe(self, *, was_asked_for: bool) -> None:
        run = self._database.run
        try:
            async with self._one_at_a_time:
                due = await run(lambda db: db.scalars(select(wipes_due.c.wipe_id)).all())
                if due or was_asked_for:
                    await self._database.wipe_deleted(had_records=bool(due))
                if due:
                    done = delete(wipes_due).where(wipes_due.c.wipe_id.in_(due))
                    await run(lambda db: db.execute(done), writes=True, limit=PATIENT)
        except StoreError as error:
            self._was_put_off |= was_asked_for
            log.warning("Stray copies of deleted rows will be wiped later. %s", error)
