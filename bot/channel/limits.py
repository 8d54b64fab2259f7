"""Limits that stop one person, or one server, from spoiling the game for the rest."""

from collections.abc import Collection
from typing import NamedTuple

from ..table.state import Round, Table

MOST_HOSTED = 5
MOVE_EVERY = 60.0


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


class MoveLimit:
    """Each move holds up the next flip.

    So the spectators together get one a minute, and each player one between flips. A lobby or a
    pause has no flips, so a minute's wait does for a player too.
    """

    def __init__(self) -> None:
        self._last: dict[int | None, tuple[int, float]] = {}
        """The flips so far and the time, at each player's last move. None is the spectators."""

    def allows(self, user: int, table: Table, now: float) -> bool:
        player = None if table.seat_of(user) is None else user
        flips = len(table.history) + isinstance(table.phase, Round)
        if player in self._last:
            flips_then, then = self._last[player]
            if now - then < MOVE_EVERY and (player is None or flips == flips_then):
                return False
        self._last[player] = flips, now
        return True
