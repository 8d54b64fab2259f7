"""Removes, in the background, what is no longer needed."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

from sqlalchemy import Connection

from ..clock import unix_time
from ..engine.database import Database
from ..engine.queue import ExclusiveCall, WriteQueue
from ..games import live
from ..records import daily, guilds
from . import erasing

INTERVAL = 15 * 60.0
MOST_GUILDS = 20
"""How many idle servers are erased at a time."""


class Tidier:
    """Whatever a stop cuts short is found again the next time."""

    def __init__(
        self, database: Database, queue: WriteQueue, in_play: Callable[[], Collection[int]]
    ) -> None:
        self._database = database
        self._queue = queue
        self._in_play = in_play
        self._task = asyncio.create_task(self._keep_tidy(), name="monos-tidy")

    async def tidy(self) -> None:
        expiry = ExclusiveCall(partial(_remove_expired, self._in_play(), unix_time()))
        await asyncio.wait([self._queue.put(expiry)])
        self.purge_soon()
        await self._database.empty_log()

    def purge_soon(self) -> None:
        """Delete the erased games a few at a time, so that saves get their turn in between."""

        def go_on(step: asyncio.Future[bool]) -> None:
            if not step.cancelled() and step.result():
                self.purge_soon()

        if not self._task.done():
            self._queue.put(ExclusiveCall(erasing.purge)).add_done_callback(go_on)

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _keep_tidy(self) -> None:
        while True:
            # It waits first, so that after a long stop the saved games are resumed, not removed.
            await asyncio.sleep(INTERVAL)
            await self.tidy()


def _remove_expired(in_play: Collection[int], now: float, connection: Connection) -> None:
    live.remove_abandoned(connection, in_play, now)
    for bot_id, guild_id in guilds.idle(connection, now)[:MOST_GUILDS]:
        erasing.leave_guild(connection, bot_id, guild_id)
    daily.remove_old(connection, now)
