"""The database's own secret, from which the daily challenges and the spent marks are made."""

import secrets

from sqlalchemy import Connection, select

from ..tables import daily_secret, upsert


def read(connection: Connection) -> bytes:
    """Made on first use. If two processes race, both read the one that won."""
    first = upsert(connection.dialect.name, daily_secret).values(
        id=1, secret=secrets.token_bytes(32)
    )
    connection.execute(first.on_conflict_do_nothing())
    return bytes(connection.execute(select(daily_secret.c.secret)).scalar_one())
