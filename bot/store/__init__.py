"""Games in play and the records of finished ones, in SQLite or PostgreSQL."""

from .database import WriteGuard
from .errors import StoreError
from .figures import Standing, Stats
from .opening import check
from .saved import Location, SavedGame
from .store import Store

__all__ = [
    "Location",
    "SavedGame",
    "Standing",
    "Stats",
    "Store",
    "StoreError",
    "WriteGuard",
    "check",
]
