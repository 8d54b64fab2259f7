"""Fixtures that play Monos against a simulated Discord: `pytest_plugins = ["monos.testing"]`.

PYTEST_DONT_REWRITE, so that a conftest may import from here without a warning.
"""

from ..simulator import FAR, Distance, Fault
from .daily import DailyPlayer
from .screen import Screen
from .server import SimulatedChannel

__all__ = ["FAR", "DailyPlayer", "Distance", "Fault", "Screen", "SimulatedChannel"]

pytest_plugins = [f"{__name__}.plugin"]
