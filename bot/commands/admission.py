"""Asks the host's `can_play` hook, which may be slow or broken, in time to answer the press."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from .replies import reply

log = logging.getLogger(__name__)

PATIENCE = 1.5
"""Half of the three seconds that Discord allows for an answer."""


class Admission:
    def __init__(self, can_play: Callable[[discord.Interaction], Awaitable[bool]]) -> None:
        self._can_play = can_play

    async def admits(self, interaction: discord.Interaction) -> bool:
        """If not, the interaction has been answered."""
        try:
            async with asyncio.timeout(PATIENCE) as limit:
                if await self._can_play(interaction) and not limit.expired():
                    return True
            answer = "admission-refused"
        except Exception:
            problem = f"took over {PATIENCE} s" if limit.expired() else "raised an error"
            log.exception("`can_play` %s, so user %d was refused.", problem, interaction.user.id)
            answer = "admission-failed"
        # The hook may have given its own reason.
        if not interaction.response.is_done():
            await reply(interaction, answer)
        return False
