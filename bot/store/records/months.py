"""The running sums for the month's board: each person's totals hold those of their latest month.

A month is a range of game ids, so it can begin at any time zone's midnight. Sums are counted afresh
if they do not fit the month that is asked for, or miss a game that an older version recorded.
"""

from datetime import datetime, timedelta

from discord.utils import time_snowflake
from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select, update

from ...table.state import RIGHT, Outcome
from ..tables import games, players, slaps, totals

FIGURES = ("wins", "games", "slaps", "right_slaps", "fastest")
"""Each is a column of the totals, and so is its name after `month_`."""


def month_of(moment: datetime) -> range:
    """Every id that Discord makes in the same month, in the moment's own time zone."""
    first = moment.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    following = (first + timedelta(days=31)).replace(day=1)
    return range(time_snowflake(first), time_snowflake(following))


def is_for(month: range) -> ColumnElement[bool]:
    return (totals.c.month_start == month.start) & (totals.c.month_stop == month.stop)


def are_up_to_date(connection: Connection, guild_id: int, month: range) -> bool:
    return connection.execute(_out_of_date(guild_id, month).limit(1)).first() is None


def recount(connection: Connection, guild_id: int, month: range) -> None:
    """Work the sums out from the games themselves, for those people whose sums need it."""
    people = _out_of_date(guild_id, month)
    user_ids = connection.scalars(people.order_by(totals.c.user_id).with_for_update()).all()
    so_far = (games.c.guild_id == guild_id) & games.c.ranked & (games.c.game_id < month.stop)
    in_month = games.c.game_id >= month.start
    played = (
        select(players.c.user_id, func.count(), func.count().filter(in_month & players.c.won))
        .add_columns(func.count().filter(in_month))
        .where(players.c.game_id == games.c.game_id, so_far, players.c.user_id.in_(people))
        .group_by(players.c.user_id)
    )
    is_right = slaps.c.outcome.in_(RIGHT)
    slapped = (
        select(slaps.c.user_id, func.count(), func.count().filter(is_right))
        .add_columns(func.min(slaps.c.time).filter(is_right))
        .where(slaps.c.game_id == games.c.game_id, so_far, in_month)
        .where(slaps.c.outcome != Outcome.FALSE_START, slaps.c.user_id.in_(people))
        .group_by(slaps.c.user_id)
    )
    playing = {user_id: sums for user_id, *sums in connection.execute(played)}
    slapping = {user_id: sums for user_id, *sums in connection.execute(slapped)}
    columns = ("user", "games_summed", *(f"month_{name}" for name in FIGURES))
    rows = [
        (user_id, *playing.get(user_id, (0, 0, 0)), *slapping.get(user_id, (0, 0, None)))
        for user_id in user_ids
    ]
    change = update(totals).filter_by(guild_id=guild_id, ranked=True, user_id=bindparam("user"))
    change = change.values(month_start=month.start, month_stop=month.stop)
    if rows:
        connection.execute(change, [dict(zip(columns, row, strict=True)) for row in rows])


def _out_of_date(guild_id: int, month: range) -> Select[int]:
    fits = is_for(month) | (totals.c.month_stop <= month.start)
    is_complete = totals.c.games_summed == totals.c.games
    people = select(totals.c.user_id).filter_by(guild_id=guild_id, ranked=True)
    return people.where(~(fits & is_complete))
