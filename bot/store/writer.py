"""The one task that writes, in the background, so that no game waits for a database."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from ..backoff import Backoff
from . import guilds, live, records
from .clock import unix_time
from .database import LONG_JOB, PATIENT, Database
from .errors import BadDataError, ReplacedError, StoreError
from .saved import SavedGame

log = logging.getLogger(__name__)

FIRST_RETRY, SLOWEST_RETRY = 0.25, 5.0
MOST_RECORDS = 25
"""In one transaction. A long outage's backlog, taken whole, could time out on every try."""
MANY_GAMES, GATHERING = 25, 0.04
"""A transaction costs far more than a save in it. So with many games, saves are left to gather."""


@dataclass(frozen=True, slots=True, eq=False)
class _Save:
    """All that has yet to be written about one game."""

    key: int
    waiters: list[asyncio.Future[None]]
    state: SavedGame | None
    """None removes the game."""
    won: SavedGame | None
    """Kept apart from the state, since a game may be removed before its record is written."""

    def __str__(self) -> str:
        return f"Game {self.key}"


@dataclass(frozen=True, slots=True, eq=False)
class _Update:
    """Any other write. It has a transaction to itself, after all that was queued before it."""

    key: Hashable
    waiters: list[asyncio.Future[None]]
    work: Callable[[Connection], object]

    def __str__(self) -> str:
        return "A change to a server's data"


_Job = _Save | _Update


class StoreWriter:
    """Works through one queue. A job stays in it until committed, so a failure loses nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: dict[Hashable, _Job] = {}
        self._in_play: set[int] = set()
        self._stored: dict[int, SavedGame] = {}
        """What the database is known to hold, so that a save writes only what is new."""
        self._refused: set[Hashable] = set()
        self._has_work = asyncio.Event()
        self._hurry = asyncio.Event()
        self._task = asyncio.create_task(self._run(), name="monos-store")

    @property
    def in_play(self) -> frozenset[int]:
        """The games that have been saved and not dropped."""
        return frozenset(self._in_play)

    def save(self, game: SavedGame) -> asyncio.Future[None]:
        self._in_play.add(game.place.game_id)
        return self._change(game.place.game_id, game)

    def drop(self, game_id: int) -> asyncio.Future[None]:
        self._in_play.discard(game_id)
        return self._change(game_id, None)

    def update(self, work: Callable[[Connection], object]) -> asyncio.Future[None]:
        return self._enqueue(_Update(object(), [], work))

    async def flush(self, seconds: float) -> bool:
        """Whether all that is queued now was dealt with in time."""
        if not self._queue:
            return True
        self._hurry.set()
        futures = [self._enqueue(job) for job in list(self._queue.values())]
        return not (await asyncio.wait(futures, timeout=seconds))[1]

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        if missed := sum(isinstance(job, _Save) for job in self._queue.values()):
            log.warning("The %s missed the last state of %d game(s).", self._database.name, missed)
        self._abandon(*self._queue.values())

    def _change(self, game_id: int, state: SavedGame | None) -> asyncio.Future[None]:
        """Takes the place of the game's queued job, if it has one, and answers its waiters."""
        is_new_win = records.is_won(state) and not records.is_won(self._stored.get(game_id))
        job = _Save(game_id, [], state, won=state if is_new_win else None)
        if isinstance(queued := self._queue.get(game_id), _Save):
            job = _Save(game_id, list(queued.waiters), state, job.won or queued.won)
        return self._enqueue(job)

    def _enqueue(self, job: _Job) -> asyncio.Future[None]:
        future = asyncio.get_running_loop().create_future()
        if self._task.done():
            future.cancel()
        else:
            job.waiters.append(future)
            self._queue[job.key] = job
            self._has_work.set()
        return future

    async def _run(self) -> None:
        try:
            while True:
                await self._has_work.wait()
                await self._write_until_it_works()
                if not self._queue:
                    self._has_work.clear()
                    self._hurry.clear()
                if len(self._in_play) >= MANY_GAMES:
                    await self._pause(GATHERING)
        except ReplacedError:
            self._abandon(*self._queue.values())

    async def _write_until_it_works(self) -> None:
        backoff, has_failed = Backoff(FIRST_RETRY, SLOWEST_RETRY), False
        while True:
            try:
                await self._write_next()
                break
            except ReplacedError:
                raise
            except StoreError as error:
                if not has_failed:
                    log.warning("%s Games go on, and will be saved when it is back.", error)
                has_failed = True
            await self._pause(backoff.next_wait())
            self._hurry.clear()
        if has_failed:
            log.info("The %s is back, and games are being saved.", self._database.name)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurry.wait()

    async def _write_next(self) -> None:
        batch = self._next_batch()
        try:
            await self._commit(batch)
        except BadDataError:
            # Something in it can never be written. One at a time, the rest get past that.
            for job in batch:
                try:
                    await self._commit([job])
                except BadDataError as error:
                    self._give_up(job, error)

    def _next_batch(self) -> Sequence[_Job]:
        saves: list[_Save] = []
        wins = 0
        for job in self._queue.values():
            if isinstance(job, _Update):
                return saves or [job]
            wins += job.won is not None
            if job.won is None or wins <= MOST_RECORDS:
                saves.append(job)
        return saves

    async def _commit(self, batch: Sequence[_Job]) -> None:
        saves = [job for job in batch if isinstance(job, _Save)]
        run = partial(self._database.run, writes=True, reach=PATIENT)
        try:
            if isinstance(first := batch[0], _Update):
                await run(first.work, limit=LONG_JOB)
            else:
                await run(partial(_write, saves, self._stored), limit=PATIENT)
        except StoreError:
            # The commit may have gone through, or a replica that lacks some may take over.
            self._stored = {}
            raise
        for save in saves:
            if save.state:
                self._stored[save.key] = save.state
            else:
                self._stored.pop(save.key, None)
                self._refused.discard(save.key)
        for job in batch:
            if self._queue[job.key] is job:
                del self._queue[job.key]
            for waiter in job.waiters:
                if not waiter.done():
                    waiter.set_result(None)

    def _give_up(self, job: _Job, error: BadDataError) -> None:
        if job.key not in self._refused:
            log.error("%s cannot be saved. %s", job, error)
        self._refused.add(job.key)
        if self._queue[job.key] is not job:
            return
        if isinstance(job, _Save) and job.won:
            self._queue[job.key] = replace(job, won=None)  # Perhaps only its record is bad.
        else:
            self._abandon(job)

    def _abandon(self, *jobs: _Job) -> None:
        for job in jobs:
            del self._queue[job.key]
            for waiter in job.waiters:
                waiter.cancel()


def _write(saves: Sequence[_Save], stored: Mapping[int, SavedGame], connection: Connection) -> None:
    now = unix_time()
    changes = [(save.state, stored.get(save.key)) for save in saves if save.state]
    wins = [save.won for save in saves if save.won]
    try:
        encoded = [live.encode(game, before, now) for game, before in changes]
        names = [row for game, before in changes for row in records.new_names(game, before)]
        won = [records.rows(game) for game in wins]
    except Exception as error:
        raise BadDataError(f"Its state is not valid ({type(error).__name__}).") from None
    live.write(connection, encoded)
    live.remove(connection, [save.key for save in saves if save.state is None])
    places = [game.place for game in (*wins, *(game for game, before in changes if not before))]
    guilds.note(connection, [(p.bot_id, p.guild_id, p.bot_is_member) for p in places])
    records.rename(connection, names)
    for record in won:
        records.write(connection, record)
