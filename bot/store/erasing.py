"""Removes a person or a server."""

from sqlalchemy import Connection, delete, select, union

from .models import games, guilds, live_games, players, rounds, slaps, times, totals

STEP = 20
"""How many games, or people, of a server go in one transaction. Saves wait behind it."""


def erase_person(connection: Connection, user_id: int) -> bool:
    """Whether there was anything to erase."""
    deletions = (delete(t).filter_by(user_id=user_id) for t in (totals, times, players, slaps))
    return sum(connection.execute(deletion).rowcount for deletion in deletions) > 0


def erase_some_of_guild(connection: Connection, guild_id: int) -> bool:
    """Whether it is now all gone. Until then `guild_ids` lists it, so a restart can finish."""
    connection.execute(delete(live_games).filter_by(guild_id=guild_id))
    people = select(totals.c.user_id).filter_by(guild_id=guild_id).limit(STEP)
    if user_ids := connection.scalars(people).all():
        for table in (times, totals):
            theirs = table.c.user_id.in_(user_ids)
            connection.execute(delete(table).filter_by(guild_id=guild_id).where(theirs))
    played = select(games.c.game_id).filter_by(guild_id=guild_id).limit(STEP)
    if game_ids := connection.scalars(played).all():
        for table in (slaps, rounds, players, games):
            connection.execute(delete(table).where(table.c.game_id.in_(game_ids)))
    if STEP in (len(user_ids), len(game_ids)):
        return False
    connection.execute(delete(guilds).filter_by(guild_id=guild_id))
    return True


def guild_ids(connection: Connection, bot_id: int) -> set[int]:
    queries = (select(table.c.guild_id).filter_by(bot_id=bot_id) for table in (guilds, live_games))
    return set(connection.scalars(union(*queries)))
