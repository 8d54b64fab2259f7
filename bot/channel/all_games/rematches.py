"""Finished tables, kept in memory for a while so that Rematch can seat the same players."""

import asyncio
import math
from dataclasses import replace
from typing import NamedTuple

from ...table import rematch
from ...table.forgetting import forget
from ...table.state import Table

LIFETIME = 600.0
MOST_MESSAGES = 50
"""How many of a series' messages keep a working Rematch."""


class _Offer(NamedTuple):
    table: Table
    """The latest game of the series."""
    ended: float
    """When this message's own game ended."""
    expiry: asyncio.TimerHandle


class Rematches:
    def __init__(self) -> None:
        self._offers: dict[int, _Offer] = {}

    def remember(self, message_id: int | None, table: Table) -> None:
        """From now on, every Rematch of the table's series goes on from this game."""
        # Even a lobby that was never dealt may have removed someone.
        for key in self._offers.keys() & table.earlier_games:
            offer = self._offers[key]
            self._offers[key] = offer._replace(table=replace(offer.table, removed=table.removed))
        if not message_id or message_id in self._offers or not rematch.is_offered(table):
            return
        series = (*table.earlier_games, message_id)[-MOST_MESSAGES:]
        latest = replace(table, history=(), earlier_games=series)
        loop = asyncio.get_running_loop()
        for key in table.earlier_games:
            if earlier := self._offers.pop(key, None):
                earlier.expiry.cancel()
        for key in series:
            ended = loop.time() if key == message_id else -math.inf
            self._offers[key] = _Offer(latest, ended, loop.call_later(LIFETIME, self._expire, key))

    def find(self, message_id: int) -> Table | None:
        offer = self._offers.get(message_id)
        return offer.table if offer else None

    def ended_within(self, message_id: int, seconds: float) -> bool:
        offer = self._offers.get(message_id)
        return offer is not None and asyncio.get_running_loop().time() < offer.ended + seconds

    def forget(self, user: int) -> None:
        for key, offer in self._offers.items():
            self._offers[key] = offer._replace(table=forget(offer.table, user))

    def close(self) -> None:
        for offer in self._offers.values():
            offer.expiry.cancel()

    def _expire(self, message_id: int) -> None:
        del self._offers[message_id]
