"""How one process can tell that another, which holds a lease, has stopped."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Protocol

from .errors import StoreError
from .sqlite import file_uri

SILENCE = 20.0
"""Seconds with no renewal that count as a stop. A takeover then has ten more to connect."""
SILENCE_AFTER_OUTAGE = 30.0
LONGEST_GAP = 10.0
"""A longer time between two looks counts as an outage: the whole machine may have been paused."""

Holders = Mapping[str, int]
"""Each holder of a lease, and how often it has renewed."""


class Liveness(Protocol):
    needs_renewals: bool

    def announce(self, holder: str) -> None:
        """Show others that this process runs. Called before its lease is written."""

    def remove(self, holder: str) -> None:
        """Tidy up after a lease that has ended, whether this process's or another's."""

    def have_stopped(self, holders: Holders) -> bool: ...

    def note_outage(self) -> None:
        """The database could not be asked."""


class RenewalWatch:
    """Across machines: a holder has stopped if it does not renew while it could have.

    Only this process's own clock is read, so clocks that disagree do no harm.
    """

    needs_renewals = True

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last_look: float | None = None
        self._had_outage = False
        self._deadlines: dict[tuple[str, int], float] = {}

    def announce(self, holder: str) -> None:
        """Its renewals do that."""

    def remove(self, holder: str) -> None:
        """It leaves nothing but its row."""

    def have_stopped(self, holders: Holders) -> bool:
        now = self._now()
        if self._last_look is not None and now - self._last_look > LONGEST_GAP:
            self.note_outage()
        deadline = now + (SILENCE_AFTER_OUTAGE if self._had_outage else SILENCE)
        self._deadlines = {seen: self._deadlines.get(seen, deadline) for seen in holders.items()}
        self._last_look, self._had_outage = now, False
        return all(now >= each for each in self._deadlines.values())

    def note_outage(self) -> None:
        self._had_outage = True
        self._deadlines.clear()


class LockFiles:
    """On one machine: a holder locks a file, which the system unlocks however the process ends.

    The lock is SQLite's own, on an empty database, so it works wherever the real one does.
    """

    needs_renewals = False

    def __init__(self, database: Path) -> None:
        self._database = database.resolve()
        self._locks: dict[str, sqlite3.Connection] = {}

    def announce(self, holder: str) -> None:
        if holder in self._locks:
            return
        try:
            self._locks[holder] = lock = sqlite3.connect(self._path(holder), isolation_level=None)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.remove(holder)
            raise StoreError(
                f"A file cannot be locked beside {self._database} ({error}). Check that the disk "
                "has room and that Monos may write to that folder."
            ) from None

    def remove(self, holder: str) -> None:
        if lock := self._locks.pop(holder, None):
            lock.close()
        with suppress(OSError):
            self._path(holder).unlink()

    def have_stopped(self, holders: Holders) -> bool:
        return not any(_is_locked(self._path(holder)) for holder in holders)

    def note_outage(self) -> None:
        """The locks do not depend on the database."""

    def _path(self, holder: str) -> Path:
        return self._database.with_name(f"{self._database.name}-lock-{holder}")


def _is_locked(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{file_uri(path)}?mode=ro", uri=True, timeout=0)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error:
        return path.exists()
    return False
