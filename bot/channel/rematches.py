"""Finished tables, kept in memory for a while so that Rematch can seat the same players."""

import asyncio
from dataclasses import replace

from ..table.forgetting import forget
from ..table.lobby import offers_rematch
from ..table.state import Table

LIFETIME = 600.0
LATE_SLAPS = 3.0


class Rematches:
    def __init__(self) -> None:
        self._tables: dict[int, Table] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}

    def remember(self, message_id: int | None, table: Table) -> None:
        if message_id and message_id not in self._tables and offers_rematch(table):
            self._tables[message_id] = replace(table, game=None, history=())
            loop = asyncio.get_running_loop()
            self._timers[message_id] = loop.call_later(LIFETIME, self._expire, message_id)

    def find(self, message_id: int) -> Table | None:
        return self._tables.get(message_id)

    def just_finished(self, message_id: int) -> Table | None:
        """The table, while slaps from its last round may still be arriving."""
        timer = self._timers.get(message_id)
        is_fresh = (
            timer and asyncio.get_running_loop().time() < timer.when() - LIFETIME + LATE_SLAPS
        )
        return self._tables[message_id] if is_fresh else None

    def forget(self, user: int) -> None:
        self._tables = {key: forget(table, user) for key, table in self._tables.items()}

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _expire(self, message_id: int) -> None:
        del self._tables[message_id], self._timers[message_id]
