"""The daily challenge's secret, attempts and records. Each change is committed before it shows."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from ..daily.attempt import Answer, AnswerKind, Attempt, Finish, OpenFlip
from ..daily.challenge import Challenge, challenge_for
from ..daily.days import day_of, start_of
from ..daily.events import AttemptEvent
from ..daily.machine import Progress, step
from . import guilds
from .daily_models import attempts, players, secret, sessions
from .database import Database
from .models import upsert

DAYS_KEPT = 7
"""How long an attempt is kept after its day ends."""
BOARD_LINES = 10


class AttemptKey(NamedTuple):
    guild_id: int
    day: int
    user_id: int


@dataclass(frozen=True, slots=True)
class Entrant:
    """Whose attempt it is, with what is saved about them as it begins and ends."""

    key: AttemptKey
    name: str
    username: str
    bot_id: int
    bot_is_member: bool


@dataclass(frozen=True, slots=True)
class DailyStanding:
    place: int
    name: str
    username: str
    score: int


@dataclass(frozen=True, slots=True)
class DailyRecord:
    best: int
    streak: int


class DailyStore:
    """Every method raises `StoreError` on failure."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._secret: bytes | None = None

    async def challenge(self, guild_id: int, day: int) -> Challenge:
        if self._secret is None:
            self._secret = await self._database.run(_secret, writes=True)
        return challenge_for(self._secret, guild_id, day)

    async def attempt(self, key: AttemptKey) -> Attempt:
        query = select(attempts).filter_by(**key._asdict())
        return _decode(await self._database.run(lambda db: db.execute(query).first()))

    async def apply(self, entrant: Entrant, events: Sequence[AttemptEvent]) -> Progress:
        """Step through the events in one transaction, and return what the last one led to."""
        challenge = await self.challenge(entrant.key.guild_id, entrant.key.day)
        return await self._database.run(partial(_apply, entrant, events, challenge), writes=True)

    async def finish(self, key: AttemptKey) -> Finish | None:
        return await self._database.run(partial(_finish, key))

    async def set_shared(self, key: AttemptKey, shared: bool) -> bool:
        """Whether this changed a finished attempt. Of two calls at once, only one does."""
        change = (
            update(attempts)
            .filter_by(**key._asdict(), shared=not shared)
            .where(attempts.c.finished.is_not(None))
            .values(shared=shared)
        )
        return await self._database.run(lambda db: db.execute(change).rowcount > 0, writes=True)

    async def note_alive(self, session_id: int, stamp: int) -> None:
        await self._database.run(partial(_note_alive, session_id, stamp), writes=True)

    async def top(self, guild_id: int, day: int, *, also: int | None = None) -> list[DailyStanding]:
        """The day's best, and then the person `also` if they have a place further down."""
        return await self._database.run(partial(_top, guild_id, day, also))

    async def record(self, guild_id: int, user_id: int, today: int) -> DailyRecord | None:
        """A streak stands until a whole day has been missed."""
        query = select(players).filter_by(guild_id=guild_id, user_id=user_id)
        row = await self._database.run(lambda db: db.execute(query).first())
        if row is None:
            return None
        return DailyRecord(row.best, row.streak if row.last_day >= today - 1 else 0)


def erase_person(connection: Connection, user_id: int, guild_id: int | None = None) -> bool:
    """In one server, or in all. Returns whether there was anything to erase."""
    theirs = {"user_id": user_id} | ({} if guild_id is None else {"guild_id": guild_id})
    deletions = (delete(table).filter_by(**theirs) for table in (attempts, players))
    return sum(connection.execute(deletion).rowcount for deletion in deletions) > 0


def erase_guild(connection: Connection, guild_id: int) -> None:
    for table in (attempts, players):
        connection.execute(delete(table).filter_by(guild_id=guild_id))


def remove_old(connection: Connection, now: float) -> None:
    """`now` is in Unix seconds."""
    oldest = day_of(int(now * 1000)) - DAYS_KEPT
    connection.execute(delete(attempts).where(attempts.c.day < oldest))
    connection.execute(delete(sessions).where(sessions.c.alive_until < start_of(oldest)))


def _secret(connection: Connection) -> bytes:
    """Made on first use. If two processes race, both read the one that won."""
    first = upsert(connection.dialect.name, secret).values(id=1, secret=secrets.token_bytes(32))
    connection.execute(first.on_conflict_do_nothing())
    return bytes(connection.execute(select(secret.c.secret)).scalar_one())


_WITH_SESSION = (
    select(attempts, sessions.c.alive_until)
    .outerjoin(sessions, sessions.c.session_id == attempts.c.session_id)
    .with_for_update(of=attempts)
)


def _apply(
    entrant: Entrant, events: Sequence[AttemptEvent], challenge: Challenge, connection: Connection
) -> Progress:
    key = entrant.key._asdict()
    theirs = (attempts.c[column] == value for column, value in key.items())
    row = connection.execute(_WITH_SESSION.where(*theirs)).first()
    before = _decode(row)
    alive_until = (row.alive_until or 0) if row else 0
    progress = Progress(before, redraw=False)
    for event in events:
        progress = step(progress.attempt, event, challenge, alive_until)
    after = progress.attempt
    if after == before:
        return progress
    if row is None:
        guilds.note_play(connection, entrant.bot_id, entrant.key.guild_id, entrant.bot_is_member)
        connection.execute(insert(attempts), {**key, **_encode(after), "shared": False})
    else:
        connection.execute(update(attempts).filter_by(**key), _encode(after))
    if after.finished is not None:
        _record(connection, entrant, after.score)
    return progress


def _record(connection: Connection, entrant: Entrant, score: int) -> None:
    """An attempt can end after the next day's has, and then joins the streaks on either side."""
    guild_id, day, user_id = entrant.key
    person = {"guild_id": guild_id, "user_id": user_id}
    day_before = select(attempts.c.streak).filter_by(**person, day=day - 1)
    streak = (connection.scalar(day_before) or 0) + 1
    connection.execute(update(attempts).filter_by(**person, day=day).values(streak=streak))
    old = connection.execute(select(players).filter_by(**person)).first()
    if old and old.last_day > day:
        day, streak = old.last_day, old.streak + streak
        connection.execute(update(attempts).filter_by(**person, day=day).values(streak=streak))
    values = {
        "name": entrant.name,
        "username": entrant.username,
        "best": min(score, old.best) if old else score,
        "last_day": day,
        "streak": streak,
    }
    write = upsert(connection.dialect.name, players).values(**person, **values)
    connection.execute(write.on_conflict_do_update(index_elements=list(person), set_=values))


def _finish(key: AttemptKey, connection: Connection) -> Finish | None:
    row = connection.execute(select(attempts).filter_by(**key._asdict())).first()
    if row is None or row.finished is None:
        return None
    counts = select(func.count().filter(attempts.c.score < row.score), func.count(attempts.c.score))
    that_day = counts.where(attempts.c.guild_id == key.guild_id, attempts.c.day == key.day)
    better, finishers = connection.execute(that_day).one()
    return Finish(row.streak, better + 1, finishers, row.shared)


def _top(guild_id: int, day: int, also: int | None, connection: Connection) -> list[DailyStanding]:
    """Equal scores share a place, and the earlier finish is listed first."""
    c = attempts.c
    place = func.rank().over(order_by=c.score).label("place")
    line = func.row_number().over(order_by=(c.score, c.finished, c.user_id)).label("line")
    finishers = select(c.user_id, c.score, place, line).where(c.finished.is_not(None))
    board = finishers.filter_by(guild_id=guild_id, day=day).subquery()
    query = (
        select(board.c.place, players.c.name, players.c.username, board.c.score)
        .where(players.c.guild_id == guild_id, players.c.user_id == board.c.user_id)
        .where((board.c.line <= BOARD_LINES) | (board.c.user_id == also))
        .order_by(board.c.line)
    )
    return [DailyStanding(*row) for row in connection.execute(query)]


def _note_alive(session_id: int, stamp: int, connection: Connection) -> None:
    write = upsert(connection.dialect.name, sessions).values(
        session_id=session_id, alive_until=stamp
    )
    connection.execute(
        write.on_conflict_do_update(
            index_elements=["session_id"],
            set_={"alive_until": stamp},
            where=sessions.c.alive_until < stamp,
        )
    )


def _encode(attempt: Attempt) -> dict[str, Any]:
    no_flip = dict.fromkeys(field.name for field in fields(OpenFlip))
    return {
        "answers": json.dumps([(answer.kind, answer.time) for answer in attempt.answers]),
        **(asdict(attempt.flip) if attempt.flip else no_flip),
        "score": None if attempt.finished is None else attempt.score,
        "finished": attempt.finished,
    }


def _decode(row: Row[Any] | None) -> Attempt:
    if row is None:
        return Attempt()
    answers = tuple(Answer(AnswerKind(kind), time) for kind, time in json.loads(row.answers))
    if row.finished is not None:
        return Attempt(answers, finished=row.finished)
    return Attempt(answers, OpenFlip(row.asked, row.message_id, row.session_id, row.shown))
