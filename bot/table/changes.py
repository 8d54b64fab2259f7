"""Small changes that several phases make."""

from dataclasses import replace
from typing import assert_never

from .seating import vacate
from .state import Between, Ended, Ending, Lobby, Paused, Phase, Round, Table


def enter(table: Table, phase: Phase) -> Table:
    """Move to a phase that looks different."""
    return replace(table, phase=phase, frame=table.frame + 1)


def redraw(table: Table) -> Table:
    """Show a change, but never in a round, where nothing may move under a finger."""
    match phase := table.phase:
        case Round():
            return table
        case Between():
            return enter(table, replace(phase, redrawing=True))
        case Lobby() | Paused() | Ended():
            return enter(table, phase)
    assert_never(phase)


def end(table: Table, ending: Ending) -> Table:
    return enter(vacate(table), Ended(ending))
