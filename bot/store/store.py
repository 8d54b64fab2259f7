"""Everything that the bot asks of its database."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from sqlalchemy import Connection

from ..table.state import Player
from . import erasing, figures, guilds, live, wiping
from .daily import DailyStore
from .database import LONG_JOB, PATIENT, PROMPT, Database, WriteGuard
from .figures import Standing, Stats
from .opening import open_database
from .saved import SavedGame
from .tidying import Tidier
from .writer import StoreWriter

log = logging.getLogger(__name__)

T = TypeVar("T")


class Store:
    """A method that returns a future queues a write, and never raises. The rest raise `StoreError`.

    A future resolves when its write, or a later one for the same game, is committed. It is
    cancelled if that will not happen: the store has closed, another process has taken over, or
    the data can never be written.
    """

    def __init__(self, database: Database) -> None:
        self.daily = DailyStore(database)
        self._database = database
        self._writer = StoreWriter(database)
        self._wiper = wiping.Wiper(database)
        self._tidier = Tidier(database, self._wiper, lambda: self._writer.in_play)
        self._unreadable: set[int] = set()

    @classmethod
    async def open(cls, url: str, guard: WriteGuard | None = None) -> Self:
        """Create or upgrade the database. A newer or damaged one is refused, and left as it is."""
        return cls(await open_database(url, guard))

    async def close(self) -> None:
        """Write what is queued, waiting two seconds at most."""
        try:
            await self._database.stop_wiping()
            await self._writer.flush(PROMPT)
        finally:
            await self._tidier.stop()
            await self._writer.stop()
            await self._database.aclose()

    async def live_games(self) -> list[SavedGame]:
        """Every process's games, oldest first. One that is damaged or impossible is skipped."""
        games = []
        for stored in await self._database.run(live.read, reach=PATIENT, limit=PATIENT):
            try:
                games.append(live.decode(stored))
            except live.UnreadableError as error:
                if stored.game_id not in self._unreadable:
                    name = self._database.name
                    log.warning("Skipping game %d in the %s: %s.", stored.game_id, name, error)
                self._unreadable.add(stored.game_id)
        return games

    def save(self, game: SavedGame) -> asyncio.Future[None]:
        """A game that has been won also goes on record, once however often it is saved."""
        return self._writer.save(game)

    def drop(self, game_id: int) -> asyncio.Future[None]:
        """Remove a live game. Its record stays, or is still written."""
        return self._writer.drop(game_id)

    async def stats(self, guild_id: int, user_id: int) -> Stats | None:
        return await self._database.run(lambda db: figures.stats(db, guild_id, user_id))

    async def top(
        self,
        guild_id: int,
        limit: int = 10,
        *,
        period: range | None = None,
        also: int | None = None,
    ) -> list[Standing]:
        """The best, and then the person `also` if they have a place further down.

        `period` is a range of ids, and counts only the games whose id is in it.
        """
        return await self._database.run(lambda db: figures.top(db, guild_id, limit, period, also))

    def rename(self, guild_id: int, person: Player) -> asyncio.Future[None]:
        """Give the leaderboard a person's current name, if they are on it."""
        return self._writer.rename(guild_id, person)

    async def forget(self, user_id: int) -> bool:
        """Erase a person's records in every server. Returns whether a live game still has them."""
        unreadable = set(self._unreadable)

        def erase(connection: Connection) -> bool:
            # A game that cannot be read will never end, and cannot be edited, so it goes whole.
            known_in = live.games_knowing(connection, user_id)
            live.remove(connection, known_in & unreadable)
            live.remove_stray_rounds(connection)
            if erasing.erase_person(connection, user_id):
                wiping.note_due(connection)
            return bool(known_in - unreadable)

        is_in_play = await self._write_after_queue(erase)
        await self._wiper.wipe_for(user_id)
        return is_in_play

    async def reset_person(self, guild_id: int, user_id: int) -> None:
        """Erase a person's records in one server."""
        await self._write_after_queue(lambda db: erasing.erase_person(db, user_id, guild_id))

    async def reset_guild(self, guild_id: int) -> None:
        """Erase a server's records. Its games in play go on."""
        await self._write_after_queue(lambda db: erasing.erase_records(db, guild_id))
        self._tidier.purge_soon()

    def note_guilds(self, bot_id: int, guild_ids: Iterable[int]) -> asyncio.Future[None]:
        """The bot's user is in these servers, so their records stay until it leaves."""
        uses = [(bot_id, guild_id, True) for guild_id in guild_ids]
        return self._writer.update(lambda db: guilds.note(db, uses))

    def forget_guild(self, bot_id: int, guild_id: int) -> asyncio.Future[None]:
        """Erase a bot's games in a server, and the records too unless another bot is there."""
        left = self._writer.update(lambda db: erasing.leave_guild(db, bot_id, guild_id))
        left.add_done_callback(lambda _: self._tidier.purge_soon())
        return left

    async def guild_ids(self, bot_id: int) -> set[int]:
        """The servers that this bot's user was in, and is not known to have left."""
        return await self._database.run(lambda db: guilds.joined_by(db, bot_id))

    async def _write_after_queue(self, work: Callable[[Connection], T]) -> T:
        """For an erasure that someone is waiting on: it fails rather than happen later."""
        if not await self._writer.flush(PROMPT):
            raise self._database.explain(TimeoutError("earlier saves are still waiting"))
        return await self._database.run(work, writes=True, limit=LONG_JOB)
