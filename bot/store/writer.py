"""The one task that writes, behind the games' backs, so that no game waits for a database."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from . import erasing, live, records
from .database import PATIENT, Database
from .errors import BadDataError, StoreError
from .saved import SavedGame
from .waiters import Waiters

log = logging.getLogger(__name__)

FIRST_RETRY, SLOWEST_RETRY = 0.25, 5.0
MOST_RECORDS = 25
"""In one transaction. A long outage's backlog, taken whole, could time out on every try."""


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """What has yet to be written about one game."""

    state: SavedGame | None
    """None removes its live row."""
    won: SavedGame | None = None

    @property
    def guild_id(self) -> int | None:
        game = self.state or self.won
        return game.place.guild_id if game else None


class Writer:
    """Work stays in the queue until it is committed, so a failure has nothing to put back."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes: dict[int, Change] = {}
        self._guilds: dict[int, object] = {}
        """The servers to erase, each with a token for the latest request."""
        self._refused: set[int] = set()
        self._waiting = Waiters()
        self._waiting_for_guild = Waiters()
        self._has_work = asyncio.Event()
        self._hurry = asyncio.Event()
        self._task = asyncio.create_task(self._run(), name="monos-store")

    def change(self, game_id: int, state: SavedGame | None) -> asyncio.Future[None]:
        won = self._changes[game_id].won if game_id in self._changes else None
        self._changes[game_id] = Change(state, state if state and records.is_won(state) else won)
        return self._queued(self._waiting.add(game_id))

    def erase_guild(self, guild_id: int) -> asyncio.Future[None]:
        for game_id, change in self._changes.items():
            if change.guild_id == guild_id:
                self._changes[game_id] = Change(None)
        self._guilds[guild_id] = object()
        return self._queued(self._waiting_for_guild.add(guild_id))

    async def flush(self, seconds: float, *, guilds: bool = False) -> bool:
        """Whether all that is queued now was dealt with in time."""
        self._hurry.set()
        futures = [self._waiting.add(game_id) for game_id in self._changes]
        if guilds:
            futures += map(self._waiting_for_guild.add, self._guilds)
        return not futures or not (await asyncio.wait(futures, timeout=seconds))[1]

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        if self._changes:
            log.warning(
                "The %s missed the last state of %d game(s).",
                self._database.name,
                len(self._changes),
            )
        self._changes.clear()
        self._guilds.clear()
        self._waiting.cancel_all()
        self._waiting_for_guild.cancel_all()

    def _queued(self, future: asyncio.Future[None]) -> asyncio.Future[None]:
        self._has_work.set()
        if self._task.done():
            future.cancel()
        return future

    async def _run(self) -> None:
        while True:
            await self._has_work.wait()
            await self._write_until_it_works()
            if not self._changes and not self._guilds:
                self._has_work.clear()

    async def _write_until_it_works(self) -> None:
        delay = 0.0
        while True:
            self._hurry.clear()
            try:
                await self._write_queue()
                break
            except StoreError as error:
                if not delay:
                    log.warning("%s Games go on, and will be saved when it is back.", error)
            delay = min(max(2 * delay, FIRST_RETRY), SLOWEST_RETRY)
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await self._hurry.wait()
        if delay:
            log.info("The %s is back, and games are being saved.", self._database.name)

    async def _write_queue(self) -> None:
        wins = [id_ for id_, c in self._changes.items() if c.won and c.guild_id not in self._guilds]
        later = set(wins[MOST_RECORDS:])
        try:
            await self._commit(
                list(self._guilds), [id_ for id_ in self._changes if id_ not in later]
            )
        except BadDataError:
            # Something can never be written. One at a time, the rest get past it.
            for guild_id in list(self._guilds):
                try:
                    await self._commit([guild_id], [])
                except BadDataError as error:
                    log.error("Server %d cannot be erased. %s", guild_id, error)
                    del self._guilds[guild_id]
                    self._waiting_for_guild.cancel(guild_id)
            for game_id in list(self._changes):
                await self._commit_or_give_up(game_id)

    async def _commit_or_give_up(self, game_id: int) -> None:
        change = self._changes[game_id]
        if change.guild_id in self._guilds:
            return
        try:
            await self._commit([], [game_id])
        except BadDataError as error:
            if game_id not in self._refused:
                log.error("Game %d cannot be saved. %s", game_id, error)
            self._refused.add(game_id)
            if self._changes[game_id] is not change:
                return
            if change.won:
                self._changes[game_id] = Change(change.state)  # Perhaps only its record is bad.
            else:
                del self._changes[game_id]
                self._waiting.cancel(game_id)

    async def _commit(self, guild_ids: list[int], game_ids: list[int]) -> None:
        guilds = {guild_id: self._guilds[guild_id] for guild_id in guild_ids}
        changes = {game_id: self._changes[game_id] for game_id in game_ids}
        waiting = {game_id: self._waiting.count(game_id) for game_id in game_ids}
        unfinished = await self._database.run(
            partial(_write, guild_ids, changes), writes=True, reach=PATIENT, limit=PATIENT
        )
        for guild_id, request in guilds.items():
            if guild_id not in unfinished and self._guilds[guild_id] is request:
                del self._guilds[guild_id]
                self._waiting_for_guild.resolve(guild_id)
            elif guild_id == guild_ids[0]:
                self._guilds[guild_id] = self._guilds.pop(guild_id)  # The others get a turn.
        for game_id, change in changes.items():
            if change.guild_id in unfinished:
                continue
            if self._changes[game_id] is change:
                del self._changes[game_id]
                self._waiting.resolve(game_id)
            else:
                self._waiting.resolve(game_id, waiting[game_id])
            if change.state is None:
                self._refused.discard(game_id)


def _write(guild_ids: list[int], changes: Mapping[int, Change], connection: Connection) -> set[int]:
    """Returns the servers that are not yet wholly erased. Their games must wait for that."""
    unfinished = set(guild_ids)
    if guild_ids and erasing.erase_some_of_guild(connection, guild_ids[0]):
        unfinished.remove(guild_ids[0])
    changes = {id_: change for id_, change in changes.items() if change.guild_id not in unfinished}
    try:
        rows = [live.row(change.state) for change in changes.values() if change.state]
        won = [records.rows(change.won) for change in changes.values() if change.won]
    except Exception as error:
        raise BadDataError(f"Its state is not valid ({type(error).__name__}).") from None
    live.write(connection, rows)
    live.remove(connection, [id_ for id_, change in changes.items() if change.state is None])
    for record in won:
        records.write(connection, record)
    return unfinished
