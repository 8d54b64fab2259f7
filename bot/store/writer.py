"""The one task that writes, in the background, so that no game waits for a database."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from ..backoff import Backoff
from ..table.state import Player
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


@dataclass(eq=False)
class _Job:
    done: asyncio.Future[None] = field(default_factory=asyncio.Future, init=False)


@dataclass(eq=False)
class _Save(_Job):
    """All that has yet to be written about one game."""

    game_id: int
    state: SavedGame | None = None
    """None removes the game."""
    won: SavedGame | None = None
    """Kept apart from the state, since a game may be removed before its record is written."""


@dataclass(eq=False)
class _Rename(_Job):
    guild_id: int
    person: Player


@dataclass(eq=False)
class _Update(_Job):
    """Any other write. It has a transaction to itself, after all that was queued before it."""

    work: Callable[[Connection], object]


class StoreWriter:
    """Takes a batch of jobs from the front of its queue, and tries it until it is committed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: dict[Hashable, _Job] = {}
        """Keyed by what each job writes, so that a newer state replaces one that is waiting."""
        self._batch: list[_Job] = []
        self._in_play: set[int] = set()
        self._stored: dict[int, SavedGame] = {}
        """What the database is known to hold, so that a save writes only what is new."""
        self._logged_as_bad: set[int] = set()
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

    def rename(self, guild_id: int, person: Player) -> asyncio.Future[None]:
        key = guild_id, person.id
        if not isinstance(job := self._queue.get(key), _Rename):
            job = _Rename(guild_id, person)
        job.person = person
        return self._enqueue(key, job)

    def update(self, work: Callable[[Connection], object]) -> asyncio.Future[None]:
        return self._enqueue(object(), _Update(work))

    async def flush(self, seconds: float) -> bool:
        """Whether all that is queued now was dealt with in time."""
        if not (jobs := self._unwritten()):
            return True
        self._hurry.set()
        _, late = await asyncio.wait([job.done for job in jobs], timeout=seconds)
        return not late

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        if missed := len({job.game_id for job in self._unwritten() if isinstance(job, _Save)}):
            log.warning("The %s missed the last state of %d game(s).", self._database.name, missed)
        self._abandon_all()

    def _change(self, game_id: int, state: SavedGame | None) -> asyncio.Future[None]:
        if not isinstance(job := self._queue.get(game_id), _Save):
            job = _Save(game_id)
        job.state = state
        if records.is_won(state) and not records.is_won(self._stored.get(game_id)):
            job.won = state
        return self._enqueue(game_id, job)

    def _enqueue(self, key: Hashable, job: _Job) -> asyncio.Future[None]:
        if self._task.done():
            job.done.cancel()
        else:
            self._queue[key] = job
            self._has_work.set()
        # Several callers may share a job, and one that gives up must not cancel it for the rest.
        return asyncio.shield(job.done)

    def _unwritten(self) -> list[_Job]:
        return [job for job in (*self._batch, *self._queue.values()) if not job.done.done()]

    def _abandon_all(self) -> None:
        for job in self._unwritten():
            job.done.cancel()

    async def _run(self) -> None:
        try:
            while True:
                await self._has_work.wait()
                self._batch = [self._queue.pop(key) for key in self._next_keys()]
                await self._write(self._batch)
                self._batch = []
                if not self._queue:
                    self._has_work.clear()
                    self._hurry.clear()
                if len(self._in_play) >= MANY_GAMES:
                    await self._pause(GATHERING)
        except ReplacedError:
            self._abandon_all()

    def _next_keys(self) -> list[Hashable]:
        keys: list[Hashable] = []
        wins = 0
        for key, job in self._queue.items():
            if isinstance(job, _Update):
                return keys or [key]
            is_win = isinstance(job, _Save) and job.won is not None
            wins += is_win
            if not is_win or wins <= MOST_RECORDS:
                keys.append(key)
        return keys

    async def _write(self, batch: Sequence[_Job]) -> None:
        try:
            await self._commit_until_it_works(batch)
        except BadDataError as error:
            # Something in it can never be written. One at a time, the rest get past that.
            if len(batch) == 1:
                await self._give_up(batch[0], error)
            else:
                for job in batch:
                    await self._write([job])
        else:
            for job in batch:
                job.done.set_result(None)

    async def _give_up(self, job: _Job, error: BadDataError) -> None:
        if not isinstance(job, _Save):
            log.error("A change to a server's data cannot be saved. %s", error)
        elif job.game_id not in self._logged_as_bad:
            log.error("Game %d cannot be saved. %s", job.game_id, error)
            self._logged_as_bad.add(job.game_id)
        if isinstance(job, _Save) and job.won:
            job.won = None  # Perhaps only its record is bad.
            await self._write([job])
        else:
            job.done.cancel()

    async def _commit_until_it_works(self, batch: Sequence[_Job]) -> None:
        backoff, has_failed = Backoff(FIRST_RETRY, SLOWEST_RETRY), False
        while True:
            try:
                await self._commit(batch)
                break
            except (BadDataError, ReplacedError):
                raise
            except StoreError as error:
                if not has_failed:
                    log.warning("%s Games go on, and will be saved when it is back.", error)
                has_failed = True
            await self._pause(backoff.next_wait())
            self._hurry.clear()
        if has_failed:
            log.info("The %s is back, and games are being saved.", self._database.name)

    async def _commit(self, batch: Sequence[_Job]) -> None:
        run = partial(self._database.run, writes=True, reach=PATIENT)
        saves = [job for job in batch if isinstance(job, _Save)]
        renames = [job for job in batch if isinstance(job, _Rename)]
        try:
            if isinstance(first := batch[0], _Update):
                await run(first.work, limit=LONG_JOB)
            else:
                await run(partial(_write_rows, saves, renames, self._stored), limit=PATIENT)
        except StoreError:
            # The commit may have gone through, or a replica that lacks some may take over.
            self._stored = {}
            raise
        for save in saves:
            if save.state:
                self._stored[save.game_id] = save.state
            else:
                self._stored.pop(save.game_id, None)
                self._logged_as_bad.discard(save.game_id)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurry.wait()


def _write_rows(
    saves: Sequence[_Save],
    renames: Sequence[_Rename],
    stored: Mapping[int, SavedGame],
    connection: Connection,
) -> None:
    now = unix_time()
    changes = [(save.state, stored.get(save.game_id)) for save in saves if save.state]
    wins = [save.won for save in saves if save.won]
    try:
        encoded = [live.encode(game, before, now) for game, before in changes]
        won = [records.rows(game) for game in wins]
    except Exception as error:
        raise BadDataError(f"Its state is not valid ({type(error).__name__}).") from None
    live.write(connection, encoded)
    live.remove(connection, [save.game_id for save in saves if save.state is None])
    places = [game.place for game in (*wins, *(game for game, before in changes if not before))]
    guilds.note(connection, [(p.bot_id, p.guild_id, p.bot_is_member) for p in places])
    records.write(connection, won)
    records.rename(connection, [(job.guild_id, job.person) for job in renames])
