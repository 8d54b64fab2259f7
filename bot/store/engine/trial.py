"""Writes that leave nothing behind, to learn whether saving works."""

from random import randbytes

from sqlalchemy import Connection, delete, false, insert, select, update

from ..tables import live_games, metadata

_NO_GAME = -1
_USUAL_STATE = 2_000
_MORE_THAN_THE_CACHE = 4_000_000
"""Bytes. SQLite must put them on the disk even though they are never committed."""


def save_and_remove(connection: Connection) -> None:
    _save(connection, _USUAL_STATE)
    connection.execute(delete(live_games).filter_by(game_id=_NO_GAME))


def save_and_roll_back(connection: Connection) -> None:
    for table in metadata.sorted_tables:
        # These touch no row, but need every column and privilege.
        connection.execute(insert(table).from_select(list(table.c), select(table).where(false())))
        connection.execute(update(table).where(false()).values({table.c[0]: table.c[0]}))
        connection.execute(delete(table).where(false()))
    _save(connection, _MORE_THAN_THE_CACHE)
    connection.rollback()


def _save(connection: Connection, size: int) -> None:
    row = {"bot_id": 0, "guild_id": 0, "people": "", "format": 0, "state": randbytes(size)}
    connection.execute(insert(live_games), {"game_id": _NO_GAME, **row})
