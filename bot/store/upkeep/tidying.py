"""Removes what is no longer needed. Whatever a stop cuts short is found again the next time."""

from collections.abc import Collection

from sqlalchemy import Connection

from ..games import live
from ..records import daily, guilds, spent
from . import erasing

MOST_GUILDS = 20
"""How many servers are erased at a time."""


def remove_expired(connection: Connection, in_play: Collection[int], now: float) -> None:
    """This is the only time that the store is told, so it also starts each count of days."""
    live.remove_abandoned(connection, in_play, now)
    for bot_id, guild_id in guilds.expired(connection, now)[:MOST_GUILDS]:
        erasing.forget_guild(connection, bot_id, guild_id)
    daily.remove_old(connection, now)
    spent.remove_expired(connection, now)
