"""Limits how many people are served at once, and takes each one's presses in order."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...daily.attempt import TIME_LIMIT
from ...store import AttemptKey

MOST_SLOTS = 60
"""About as many as the pace of edits can serve without keeping them waiting."""
MOST_PRESSES = 8
"""Of one person, waiting at once."""


@dataclass(slots=True)
class _Slot:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    presses: int = 0
    expiry: asyncio.TimerHandle | None = None


class DailySlots:
    """A slot lasts while a press is being served, and for 20 s after cards or a flip are shown."""

    def __init__(self) -> None:
        self._slots: dict[AttemptKey, _Slot] = {}

    def __contains__(self, key: AttemptKey) -> bool:
        return key in self._slots

    def has_room_for(self, key: AttemptKey) -> bool:
        if key in self._slots:
            return self._slots[key].presses < MOST_PRESSES
        return len(self._slots) < MOST_SLOTS

    @contextmanager
    def take(self, key: AttemptKey) -> Iterator[asyncio.Lock]:
        """Gives the lock that puts this person's presses in order."""
        slot = self._slots.setdefault(key, _Slot())
        slot.presses += 1
        try:
            yield slot.turn
        finally:
            slot.presses -= 1
            self._free_if_unused(key)

    def keep_for_go(self, key: AttemptKey) -> None:
        if self._slots[key].expiry is None:
            self._keep(key, lambda: None)

    def keep_for_slap(self, key: AttemptKey, if_none_comes: Callable[[], None]) -> None:
        self.stop_keeping(key)
        self._keep(key, if_none_comes)

    def stop_keeping(self, key: AttemptKey) -> None:
        slot = self._slots[key]
        if slot.expiry:
            slot.expiry.cancel()
            slot.expiry = None

    def close(self) -> None:
        for key in self._slots:
            self.stop_keeping(key)

    def _keep(self, key: AttemptKey, then: Callable[[], None]) -> None:
        def expire() -> None:
            self.stop_keeping(key)
            self._free_if_unused(key)
            then()

        self._slots[key].expiry = asyncio.get_running_loop().call_later(TIME_LIMIT / 1000, expire)

    def _free_if_unused(self, key: AttemptKey) -> None:
        slot = self._slots[key]
        if not slot.presses and slot.expiry is None:
            del self._slots[key]
