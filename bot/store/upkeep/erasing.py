"""Removes a person's or a server's data."""

from sqlalchemy import Connection, delete, select, update

from ..games import live
from ..records import guilds
from ..tables import (
    daily_attempts,
    daily_players,
    daily_spent,
    games,
    live_games,
    players,
    rounds,
    settings,
    slaps,
    times,
    totals,
)

STEP = 20
"""How many erased games are deleted in one transaction. Saves wait behind it."""
_ERASED = 0
"""The `guild_id` of a game whose rows have yet to be deleted."""


def erase_person(connection: Connection, user_id: int, guild_id: int | None = None) -> None:
    """In one server, or in all. Each table has an index by person, so only their rows are read."""
    for table in (totals, times, players, slaps, daily_attempts, daily_players):
        deletion = delete(table).filter_by(user_id=user_id)
        if guild_id is not None and "guild_id" in table.c:
            deletion = deletion.filter_by(guild_id=guild_id)
        elif guild_id is not None:
            its_game = select(games).filter_by(game_id=table.c.game_id, guild_id=guild_id)
            deletion = deletion.where(its_game.exists())
        connection.execute(deletion)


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
    for table in (daily_attempts, daily_players, daily_spent):
        connection.execute(delete(table).filter_by(guild_id=guild_id))
    purge(connection)


def leave_guild(connection: Connection, bot_id: int, guild_id: int) -> None:
    """Saved games are each application's own, and go at once."""
    its_own = select(live_games.c.game_id).filter_by(bot_id=bot_id, guild_id=guild_id)
    live.remove(connection, connection.scalars(its_own).all())
    guilds.note_removal(connection, bot_id, guild_id)


def forget_guild(connection: Connection, bot_id: int, guild_id: int) -> None:
    """Records and settings are shared, and go with the last application."""
    if guilds.remove(connection, bot_id, guild_id):
        erase_records(connection, guild_id)
        connection.execute(delete(settings).filter_by(guild_id=guild_id))


def purge(connection: Connection) -> bool:
    """Delete some of the erased games. Returns whether there may be more."""
    erased = select(games.c.game_id).filter_by(guild_id=_ERASED).limit(STEP)
    if game_ids := connection.scalars(erased).all():
        for table in (slaps, rounds, players, games):
            connection.execute(delete(table).where(table.c.game_id.in_(game_ids)))
    return len(game_ids) == STEP
