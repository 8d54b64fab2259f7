"""A person's figures and a server's leaderboard."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from ..table.state import RIGHT, Outcome
from .models import games, players, slaps, times, totals


@dataclass(frozen=True, slots=True)
class Stats:
    """Over all of a person's finished games in one server. A false start is not a slap here."""

    games: int
    wins: int
    slaps: int
    right: int
    """Slaps on the right target, whether first or not."""
    steals: int
    protections: int
    median: int | None
    """Of the right slaps, in milliseconds, like `fastest`."""
    fastest: int | None

    @property
    def accuracy(self) -> float | None:
        return self.right / self.slaps if self.slaps else None


@dataclass(frozen=True, slots=True)
class Standing:
    """A line of the leaderboard, which counts only ranked games."""

    place: int
    """From 1, by most wins and then fewest games. People who are equal in both share it."""
    user_id: int
    name: str
    username: str
    wins: int
    games: int
    slaps: int
    right: int
    fastest: int | None

    @property
    def accuracy(self) -> float | None:
        return self.right / self.slaps if self.slaps else None


def stats(connection: Connection, guild_id: int, user_id: int) -> Stats | None:
    rows = connection.execute(select(totals).filter_by(user_id=user_id, guild_id=guild_id)).all()
    if not rows:
        return None
    return Stats(
        games=sum(row.games for row in rows),
        wins=sum(row.wins for row in rows),
        slaps=sum(row.slaps for row in rows),
        right=sum(row.right_slaps for row in rows),
        steals=sum(row.steals for row in rows),
        protections=sum(row.protections for row in rows),
        median=_median(connection, guild_id, user_id),
        fastest=min((row.fastest for row in rows if row.fastest is not None), default=None),
    )


def top(
    connection: Connection, guild_id: int, limit: int, period: range | None, also: int | None
) -> list[Standing]:
    if period is not None:
        return _top_of_period(connection, guild_id, limit, period, also)
    c = totals.c
    scores = select(c.user_id, c.name, c.username, c.wins, c.games)
    scores = scores.add_columns(c.slaps, c.right_slaps, c.fastest)
    best = _best(connection, scores.filter_by(guild_id=guild_id, ranked=True), limit, also)
    return [Standing(*row) for row in best]


def _top_of_period(
    connection: Connection, guild_id: int, limit: int, period: range, also: int | None
) -> list[Standing]:
    """Counted from the games themselves, so it includes those that any version recorded."""
    counts = (games.c.guild_id == guild_id) & games.c.ranked & _within(games.c.game_id, period)
    wins = func.count().filter(players.c.won).label("wins")
    played = (
        select(players.c.user_id, wins, func.count().label("games"))
        .join_from(games, players, players.c.game_id == games.c.game_id)
        .where(counts)
        .group_by(players.c.user_id)
        .subquery()
    )
    scores = (
        select(played.c.user_id, totals.c.name, totals.c.username, played.c.wins, played.c.games)
        .join_from(played, totals, totals.c.user_id == played.c.user_id)
        .where(totals.c.guild_id == guild_id, totals.c.ranked)
    )
    best = _best(connection, scores, limit, also)
    is_right = slaps.c.outcome.in_(RIGHT)
    slapping = (
        select(slaps.c.user_id, func.count(), func.count().filter(is_right))
        .add_columns(func.min(slaps.c.time).filter(is_right))
        .join_from(slaps, games, slaps.c.game_id == games.c.game_id)
        .where(counts, _within(slaps.c.game_id, period), slaps.c.outcome != Outcome.FALSE_START)
        .where(slaps.c.user_id.in_([row.user_id for row in best]))
        .group_by(slaps.c.user_id)
    )
    figures = {user_id: rest for user_id, *rest in connection.execute(slapping)}
    return [Standing(*row, *figures.get(row.user_id, (0, 0, None))) for row in best]


def _within(game_id: ColumnElement[int], period: range) -> ColumnElement[bool]:
    return (game_id >= period.start) & (game_id < period.stop)


def _best(connection: Connection, scores: Select[Any], limit: int, also: int | None) -> list[Any]:
    """The first rows of `scores` and the row of the person `also`, each with its place in front."""
    rows = scores.subquery()
    order = (rows.c.wins.desc(), rows.c.games)
    line = func.row_number().over(order_by=(*order, rows.c.user_id)).label("line")
    ranked = select(line, func.rank().over(order_by=order).label("place"), rows).subquery()
    is_shown = (ranked.c.line <= limit) | (ranked.c.user_id == also)
    return list(connection.execute(select(*ranked.c[1:]).where(is_shown).order_by(ranked.c.line)))


def _median(connection: Connection, guild_id: int, user_id: int) -> int | None:
    """There is a row for each millisecond at most, however many slaps there have been."""
    own = (times.c.user_id == user_id) & (times.c.guild_id == guild_id)
    count = select(func.sum(times.c.right_slaps)).where(own).scalar_subquery()
    so_far = func.sum(times.c.right_slaps).over(order_by=times.c.time, rows=(None, 0))
    running = select(times.c.time, (2 * so_far - count).label("past_half")).where(own).subquery()
    middle = connection.execute(
        select(running).where(running.c.past_half >= 0).order_by(running.c.time).limit(2)
    ).all()
    if not middle:
        return None
    lower, upper = middle[0], middle[0] if middle[0].past_half else middle[1]
    return int(lower.time + upper.time) // 2
