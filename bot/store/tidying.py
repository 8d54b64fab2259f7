"""Removes, in the background, what is no longer needed."""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial

from sqlalchemy import Connection

from . import daily, erasing, guilds, live
from .clock import unix_time
from .database import LONG_JOB, PATIENT, Database
from .errors import StoreError
from .wiping import Wiper

log = logging.getLogger(__name__)

INTERVAL = 15 * 60.0
MOST_GUILDS = 20
"""How many idle servers are erased at a time."""


class Tidier:
    """Whatever fails here, or is cut short by a stop, is found again the next time."""

    def __init__(
        self, database: Database, wiper: Wiper, in_play: Callable[[], Collection[int]]
    ) -> None:
        self._database = database
        self._wiper = wiper
        self._in_play = in_play
        self._has_erased = asyncio.Event()
        self._tasks = [
            asyncio.create_task(self._keep_tidy(), name="monos-tidy"),
            asyncio.create_task(self._keep_purging(), name="monos-purge"),
        ]

    async def tidy(self) -> None:
        if await self._write(partial(_remove_expired, self._in_play())):
            self.purge_soon()
        await self._wiper.catch_up()

    def purge_soon(self) -> None:
        self._has_erased.set()

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _keep_tidy(self) -> None:
        while True:
            # It waits first, so that after a long stop the saved games are resumed, not removed.
            await asyncio.sleep(INTERVAL)
            await self.tidy()

    async def _keep_purging(self) -> None:
        while True:
            await self._has_erased.wait()
            self._has_erased.clear()
            if await self._write(erasing.purge):
                self.purge_soon()

    async def _write(self, work: Callable[[Connection], bool]) -> bool:
        try:
            return await self._database.run(work, writes=True, reach=PATIENT, limit=LONG_JOB)
        except StoreError as error:
            log.info("Old data will be removed later. %s", error)
            return False


def _remove_expired(in_play: Collection[int], connection: Connection) -> bool:
    """Returns whether there may be more to purge."""
    now = unix_time()
    live.remove_abandoned(connection, in_play, now)
    for bot_id, guild_id in guilds.idle(connection, now)[:MOST_GUILDS]:
        erasing.leave_guild(connection, bot_id, guild_id)
    daily.remove_old(connection, now)
    return erasing.purge(connection)
