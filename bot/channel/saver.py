"""Saving one game."""

import asyncio
from collections.abc import Callable

from ..store import SavedGame, Store

PATIENCE = 0.5


class Saver:
    def __init__(self, store: Store, snapshot: Callable[[], SavedGame]) -> None:
        self._store = store
        self._snapshot = snapshot
        self._last: tuple[SavedGame, asyncio.Future[None]] | None = None

    def queue(self) -> asyncio.Future[None]:
        """Resolves once the game as it is now has been committed."""
        game = self._snapshot()
        last = self._last
        if last is None or last[0].table is not game.table or last[0].place != game.place:
            self._last = last = game, self._store.save(game)
        return last[1]

    async def save(self) -> None:
        """Wait for the commit, but not for long: a slow store catches up by itself."""
        if not (committed := self.queue()).done():
            await asyncio.wait([committed], timeout=PATIENCE)
