"""Limits that stop one person, or one server, from taking all the tables."""

from collections.abc import Collection
from typing import NamedTuple

MOST_HOSTED = 5


class OpenTable(NamedTuple):
    guild_id: int
    host: int | None


def why_no_room(wanted: OpenTable, tables: Collection[OpenTable], max_tables: int) -> str | None:
    """The id of the message that refuses a new table, if it must be refused."""
    if sum(table.host == wanted.host for table in tables) >= MOST_HOSTED:
        return "reply-hosting-too-many"
    # The last tenth is kept for servers that have no table.
    has_one = any(table.guild_id == wanted.guild_id for table in tables)
    limit = max_tables - max_tables // 10 if has_one else max_tables
    return "reply-busy" if len(tables) >= limit else None
