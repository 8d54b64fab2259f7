"""Removes a person's or a server's data."""

from sqlalchemy import Connection, delete, select, update

from . import daily, guilds, live
from .models import games, live_games, players, rounds, slaps, times, totals

STEP = 20
"""How many erased games are deleted in one transaction. Saves wait behind it."""
_ERASED = 0
"""The `guild_id` of a game whose rows have yet to be deleted."""


def erase_person(connection: Connection, user_id: int, guild_id: int | None = None) -> bool:
    """In one server, or in all. Returns whether there was anything to erase."""
    sums = [delete(table).filter_by(user_id=user_id) for table in (totals, times)]
    details = [delete(table).filter_by(user_id=user_id) for table in (players, slaps)]
    if guild_id is not None:
        played_there = select(games.c.game_id).filter_by(guild_id=guild_id)
        sums = [deletion.filter_by(guild_id=guild_id) for deletion in sums]
        details = [d.where(d.table.c.game_id.in_(played_there)) for d in details]
    erased = sum(connection.execute(deletion).rowcount for deletion in sums + details)
    return daily.erase_person(connection, user_id, guild_id) or erased > 0


def erase_records(connection: Connection, guild_id: int) -> None:
    """All that anyone can see goes at once, and the next game starts from nothing.

    A large server's rounds and slaps would hold up every save, so they are left to `purge`.
    """
    people = select(totals.c.user_id).filter_by(guild_id=guild_id)
    connection.execute(
        delete(times).filter_by(guild_id=guild_id).where(times.c.user_id.in_(people))
    )
    connection.execute(delete(totals).filter_by(guild_id=guild_id))
    connection.execute(update(games).filter_by(guild_id=guild_id).values(guild_id=_ERASED))
    daily.erase_guild(connection, guild_id)
    purge(connection)


def leave_guild(connection: Connection, bot_id: int, guild_id: int) -> None:
    """Saved games are each application's own. Records are shared, and go with the last to leave."""
    its_own = select(live_games.c.game_id).filter_by(bot_id=bot_id, guild_id=guild_id)
    live.remove(connection, connection.scalars(its_own).all())
    if guilds.leave(connection, bot_id, guild_id):
        erase_records(connection, guild_id)


def purge(connection: Connection) -> bool:
    """Delete some of the erased games. Returns whether there may be more."""
    erased = select(games.c.game_id).filter_by(guild_id=_ERASED).limit(STEP)
    if game_ids := connection.scalars(erased).all():
        for table in (slaps, rounds, players, games):
            connection.execute(delete(table).where(table.c.game_id.in_(game_ids)))
    return len(game_ids) == STEP
