"""Presses on a finished game that were aimed at its last round.

They are acknowledged and ignored, since any reply would push the winner off the screen.
"""

import discord

from ..channel import Rematches
from ..delivery import Snapshot, stamp_of
from ..display.components import ids_on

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


def is_stray_rematch(press: discord.Interaction, rematches: Rematches) -> bool:
    """In the button's first second. It appears where the cards' buttons were."""
    assert press.message is not None
    if stamp_of(press.id) - Snapshot.of(press.message).last_changed < STRAY_TAPS * 1000:
        return True
    # An edit may have no stamp, but the button cannot have shown before the game ended.
    return rematches.ended_within(press.message.id, STRAY_TAPS)
