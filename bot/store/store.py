"""Everything that the bot asks of its database."""

import asyncio
import logging
from typing import Self

from sqlalchemy import Connection

from . import erasing, figures, live
from .daily import DailyStore
from .database import LONG_JOB, PATIENT, PROMPT, Database, WriteGuard
from .figures import Standing, Stats
from .opening import open_database
from .saved import SavedGame
from .writer import Writer

log = logging.getLogger(__name__)


class Store:
    """Writes are queued and never raise. Anything awaited raises `StoreError` on failure.

    A write's future resolves when it, or a later one for the same game, is committed. It is
    cancelled if that will not happen: the store has closed, or the data can never be written.
    """

    def __init__(self, database: Database) -> None:
        self.daily = DailyStore(database)
        self._database = database
        self._writer = Writer(database)
        self._unreadable: set[int] = set()

    @classmethod
    async def open(cls, url: str, guard: WriteGuard | None = None) -> Self:
        """Create or upgrade the database. A newer or damaged one is refused, and left as it is."""
        return cls(await open_database(url, guard))

    async def close(self) -> None:
        """Write what is queued, waiting two seconds at most."""
        try:
            await self._writer.flush(PROMPT, guilds=True)
        finally:
            await self._writer.stop()
            await self._database.aclose()

    async def live_games(self) -> list[SavedGame]:
        """Every process's games, oldest first. One that cannot be read is left where it is."""
        games = []
        rows = await self._database.run(live.read, reach=PATIENT, limit=PATIENT)
        for game_id, version, state in rows:
            try:
                games.append(live.decode(version, state))
            except live.UnreadableError as error:
                if game_id not in self._unreadable:
                    log.warning(
                        "Skipping game %d in the %s: %s.", game_id, self._database.name, error
                    )
                self._unreadable.add(game_id)
        return games

    def save(self, game: SavedGame) -> asyncio.Future[None]:
        """A game that has been won also goes on record, once however often it is saved."""
        return self._writer.change(game.place.game_id, game)

    def drop(self, game_id: int) -> asyncio.Future[None]:
        """Remove a live game. Its record stays, or is still written."""
        return self._writer.change(game_id, None)

    async def stats(self, guild_id: int, user_id: int) -> Stats | None:
        return await self._database.run(lambda db: figures.stats(db, guild_id, user_id))

    async def top(self, guild_id: int, limit: int = 10) -> list[Standing]:
        """By most wins, then fewest games."""
        return await self._database.run(lambda db: figures.top(db, guild_id, limit))

    async def forget(self, user_id: int) -> bool:
        """Erase a person's records in every server. Returns whether a live game still has them."""

        unreadable = set(self._unreadable)

        def erase(connection: Connection) -> tuple[bool, bool]:
            # A game that cannot be read will never end, and cannot be edited, so it goes whole.
            known_in = live.games_knowing(connection, user_id)
            live.remove(connection, known_in & unreadable)
            return erasing.erase_person(connection, user_id), bool(known_in - unreadable)

        if not await self._writer.flush(PROMPT):
            raise self._database.explain(TimeoutError("earlier saves are still waiting"))
        had_records, is_in_play = await self._database.run(erase, writes=True, limit=LONG_JOB)
        await self._database.wipe_deleted(had_records=had_records)
        return is_in_play

    def forget_guild(self, guild_id: int) -> asyncio.Future[None]:
        """Erase a server's records and live games, with any of its saves that are queued."""
        return self._writer.erase_guild(guild_id)

    async def guild_ids(self, bot_id: int) -> set[int]:
        """The servers in which this bot has stored anything."""
        return await self._database.run(lambda db: erasing.guild_ids(db, bot_id))
