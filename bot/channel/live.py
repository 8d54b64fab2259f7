"""A game in play: its current state, the one timer, and saving."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..store import SavedGame
from ..table import events
from ..table.events import Event, Refusal
from ..table.machine import deadline, step
from ..table.state import Ended, Table
from . import permissions
from .services import Services

SAVE_PATIENCE = 0.5
# The loop's clock is coarser than ours on Windows, so a timer can fire a little early.
SHORTEST_SLEEP = 0.001


class LiveGame:
    def __init__(
        self, saved: SavedGame, services: Services, on_end: Callable[["LiveGame"], None]
    ) -> None:
        self.table = saved.table
        self.place = saved.place
        self.services = services
        self.channel = services.client.get_partial_messageable(
            self.place.channel_id, guild_id=self.place.guild_id
        )
        self._on_end = on_end
        self._changed = asyncio.Event()

    @property
    def is_over(self) -> bool:
        return isinstance(self.table.phase, Ended)

    def apply(self, event: Event, now: float | None = None) -> Refusal | None:
        """Takes effect at once, with no `await`, so events never race and nothing needs a lock."""
        was_over = self.is_over
        now = self.services.now() if now is None else now
        self.table, refusal = step(self.table, event, now, self.services.rng)
        self.notify()
        if self.is_over and not was_over:
            self._on_end(self)
        return refusal

    def relocate(self, **changes: Any) -> None:
        """Change the messages or reactions that the game has in its channel."""
        self.place = replace(self.place, **changes)
        self.apply(events.Seeded(frozenset(self.place.reactions)))

    def blame_permission(self, suspect: str) -> None:
        """After a 403, name what is lacking: what the gateway has told us, or else the suspect."""
        known = self.table.missing
        news = [name for name in self.cached_missing() or () if name not in known] or [suspect]
        self.lack(tuple(dict.fromkeys((*known, *news))))

    def lack(self, missing: tuple[str, ...] | None) -> None:
        if missing is not None and set(missing) != set(self.table.missing):
            self.apply(events.Lacking(missing))

    def cached_missing(self) -> tuple[str, ...] | None:
        return permissions.cached_missing(
            self.services.client, self.place.channel_id, reactions=self.table.options.reactions
        )

    def notify(self) -> None:
        """Make everything that waits in `until` look again."""
        self._changed.set()
        self._changed.clear()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def save(self) -> Table:
        """Save the table as it is now, and return that. A slow store catches up by itself."""
        table = self.table
        await asyncio.wait([self.queue_save()], timeout=SAVE_PATIENCE)
        return table

    def queue_save(self) -> asyncio.Future[None]:
        return self.services.store.save(SavedGame(self.place, self.table))

    async def keep_time(self) -> None:
        while True:
            await self._sleep_unless_moved(deadline(self.table))

    async def _sleep_unless_moved(self, due: float | None) -> None:
        delay = None if due is None else max(due - self.services.now(), SHORTEST_SLEEP)
        try:
            async with asyncio.timeout(delay):
                await self.until(lambda: deadline(self.table) != due)
        except TimeoutError:
            self.apply(events.Tick())
