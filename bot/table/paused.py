"""A pause: nobody is playing, two rounds were void, or the bot has restarted."""

from dataclasses import replace

from . import events
from .changes import enter
from .state import Between, Paused, Table

LIFETIME = 600.0
VOIDS_TO_PAUSE = 2
UNATTENDED_TO_PAUSE = 2


def is_due(table: Table) -> bool:
    return (
        table.voids >= VOIDS_TO_PAUSE
        or table.unattended >= UNATTENDED_TO_PAUSE
        or not any(seat.is_awaited for seat in table.seats)
    )


def pause(table: Table, now: float) -> Table:
    return enter(replace(table, voids=0, unattended=0), Paused(now))


def deadline(paused: Paused) -> float:
    return paused.since + LIFETIME


def on_report(table: Table, paused: Paused, event: events.Report, now: float) -> Table:
    match event:
        case events.Shown(table.frame) if paused.shown is None:
            return replace(table, phase=replace(paused, shown=now))
        case events.TableHidden():
            return enter(table, replace(paused, shown=None))
    return table


def resume(table: Table, paused: Paused, seat: int, now: float) -> Table:
    """Anyone's Flip resumes the game, and flips for whoever is due."""
    return replace(table, phase=Between(now, paused.shown, pressed_by=seat))
