"""How often a table may be moved to the bottom of its channel."""

from ...table.state import Round, Table

MOVE_EVERY = 60.0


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
