"""Limits how many people are served at once, and takes each one's presses in order."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...daily.attempt import TIME_LIMIT
from ...shares import Holder, Shares, Shortage
from ...store import AttemptKey

PLAYING = Shares(total=60, each=1)
"""About as many as the pace of edits can serve without keeping them waiting."""
OPENING = Shares(total=100, each=2)
"""Commands whose cards have yet to be shown. Presses go first, so these can wait some seconds."""
MOST_PRESSES = 8
"""Of one person, waiting at once."""


@dataclass(slots=True)
class _Slot:
    holder: Holder
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    presses: int = 0
    expiry: asyncio.TimerHandle | None = None


class DailySlots:
    """A slot lasts while a press is being served, and for 20 s after a flip is shown."""

    def __init__(self) -> None:
        self._slots: dict[AttemptKey, _Slot] = {}
        self._opening: list[Holder] = []

    def __contains__(self, key: AttemptKey) -> bool:
        return key in self._slots

    def shortage(self, key: AttemptKey, holder: Holder) -> Shortage | None:
        """Why a press cannot be served now, if it cannot."""
        if key in self._slots:
            return Shortage.OWN if self._slots[key].presses >= MOST_PRESSES else None
        return PLAYING.shortage(holder, [slot.holder for slot in self._slots.values()])

    def has_room_to_open(self, holder: Holder) -> bool:
        return OPENING.shortage(holder, self._opening) is None

    @contextmanager
    def opening(self, holder: Holder) -> Iterator[None]:
        self._opening.append(holder)
        try:
            yield
        finally:
            self._opening.remove(holder)

    @contextmanager
    def take(self, key: AttemptKey, holder: Holder) -> Iterator[asyncio.Lock]:
        """Gives the lock that puts this person's presses in order."""
        slot = self._slots.setdefault(key, _Slot(holder))
        slot.presses += 1
        try:
            yield slot.turn
        finally:
            slot.presses -= 1
            self._free_if_unused(key)

    def keep_for_slap(self, key: AttemptKey, age: float, if_none_comes: Callable[[], None]) -> None:
        """`age` is the seconds for which the flip has shown, as when Discord's reply was slow."""

        def expire() -> None:
            self.stop_keeping(key)
            self._free_if_unused(key)
            if_none_comes()

        self.stop_keeping(key)
        left = TIME_LIMIT / 1000 - age
        self._slots[key].expiry = asyncio.get_running_loop().call_later(left, expire)

    def stop_keeping(self, key: AttemptKey) -> None:
        slot = self._slots[key]
        if slot.expiry:
            slot.expiry.cancel()
            slot.expiry = None

    def close(self) -> None:
        for key in self._slots:
            self.stop_keeping(key)

    def _free_if_unused(self, key: AttemptKey) -> None:
        slot = self._slots[key]
        if not slot.presses and slot.expiry is None:
            del self._slots[key]
