"""The running sums for the month's board: each person's totals hold those of their latest month.

A month is a range of game ids, so it can begin at any time zone's midnight. Sums are counted afresh
if they do not fit the month that is asked for, or miss a game that an older version recorded.
"""

from datetime import datetime, timedelta
from typing import Any

from discord.utils import time_snowflake
from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select, true, update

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


def recount(connection: Connection, guild_id: int, month: range) -> list[dict[str, Any]]:
    """The sums that are out of date, worked out from the games themselves, for `write`."""
    fits = is_for(month) | (totals.c.month_stop <= month.start)
    is_up_to_date = fits & (totals.c.games_summed == totals.c.games)
    on_board = (totals.c.guild_id == guild_id) & (totals.c.ranked == true())
    people = select(totals.c.user_id).where(on_board, ~is_up_to_date)
    user_ids = connection.scalars(people).all()
    if not user_ids:
        return []
    # Reading everyone's rows in order is quicker than picking out some people's.
    so_far = (games.c.guild_id == guild_id) & games.c.ranked & (games.c.game_id < month.stop)
    in_month = games.c.game_id >= month.start
    played = (
        select(players.c.user_id, func.count(), func.count().filter(in_month & players.c.won))
        .add_columns(func.count().filter(in_month))
        .where(players.c.game_id == games.c.game_id, so_far)
        .group_by(players.c.user_id)
    )
    slapped = slaps_in(so_far & in_month)
    playing = {user_id: sums for user_id, *sums in connection.execute(played)}
    slapping = {user_id: sums for user_id, *sums in connection.execute(slapped)}
    columns = ("user", "games_summed", *(f"month_{name}" for name in FIGURES))
    rows = [
        (user_id, *playing.get(user_id, (0, 0, 0)), *slapping.get(user_id, (0, 0, None)))
        for user_id in sorted(user_ids)
    ]
    return [dict(zip(columns, row, strict=True)) for row in rows]


def slaps_in(which_games: ColumnElement[bool]) -> Select[int, int, int, int]:
    """For each person: their id, their slaps, how many were right, and the fastest of those."""
    is_right = slaps.c.outcome.in_(RIGHT)
    return (
        select(
            slaps.c.user_id,
            func.count().label("slaps"),
            func.count().filter(is_right).label("right_slaps"),
            func.min(slaps.c.time).filter(is_right).label("fastest"),
        )
        .where(slaps.c.game_id == games.c.game_id, which_games)
        .where(slaps.c.outcome != Outcome.FALSE_START)
        .group_by(slaps.c.user_id)
    )


def write(connection: Connection, guild_id: int, month: range, sums: list[dict[str, Any]]) -> None:
    """If someone's game was recorded since the count, their sums stay out of date."""
    change = update(totals).filter_by(guild_id=guild_id, ranked=True, user_id=bindparam("user"))
    connection.execute(change.values(month_start=month.start, month_stop=month.stop), sums)
