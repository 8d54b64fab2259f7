"""A pause: everyone is away, two rounds were void, or the bot has restarted."""

from dataclasses import replace

from .changes import enter
from .state import Between, Paused, Table

LIFETIME = 600.0


def pause(table: Table, now: float) -> Table:
    return enter(replace(table, voids=0), Paused(now))


def deadline(paused: Paused) -> float:
    return paused.since + LIFETIME


def resume(table: Table, paused: Paused, seat: int, now: float) -> Table:
    """Anyone's Flip resumes the game, and flips for whoever is due."""
    return replace(table, phase=Between(now, paused.shown, pressed_by=seat))
