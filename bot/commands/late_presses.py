"""Presses that were aimed at what the screen showed a moment before.

They are acknowledged and ignored, since any reply would push the new screen up.
"""

import discord

from ..channel import Rematches
from ..delivery import Snapshot, stamp_of
from ..display.components import ids_on
from ..table.state import Lobby, Table

LATE_SLAPS = 3.0
STRAY_TAPS = 1.0


def is_late_slap(press: discord.Interaction, custom_id: str, rematches: Rematches) -> bool:
    """A player's, on a button that was still showing because the winner was not yet."""
    assert press.message is not None
    finished = rematches.find(press.message.id)
    return (
        finished is not None
        and finished.is_playing(press.user.id)
        and rematches.ended_within(press.message.id, LATE_SLAPS)
        and custom_id in ids_on(press.message)
    )


def is_stray_in_lobby(press: discord.Interaction, table: Table) -> bool:
    """In the first second of a rematch's lobby, which appears where Rematch was."""
    assert press.message is not None
    is_new = stamp_of(press.id) - stamp_of(press.message.id) < STRAY_TAPS * 1000
    return is_new and isinstance(table.phase, Lobby) and bool(table.earlier_games)


def is_stray_at_end(press: discord.Interaction, rematches: Rematches) -> bool:
    """In the first second of the last buttons, which appear where the cards' buttons were."""
    assert press.message is not None
    if stamp_of(press.id) - Snapshot.of(press.message).last_changed < STRAY_TAPS * 1000:
        return True
    # An edit may have no stamp, but the button cannot have shown before the game ended.
    return rematches.ended_within(press.message.id, STRAY_TAPS)
