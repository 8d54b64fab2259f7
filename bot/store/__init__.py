"""Games in play and the records of finished ones, in SQLite or PostgreSQL."""

from bot.store.errors import StoreError
from bot.store.figures import Standing, Stats
from bot.store.opening import check
from bot.store.saved import Place, SavedGame
from bot.store.store import Store

__all__ = ["Place", "SavedGame", "Standing", "Stats", "Store", "StoreError", "check"]
