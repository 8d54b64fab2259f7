"""Asks the host's `can_play` hook, which may be slow or broken, in time to answer the press."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from ..tasks import result_within
from .replies import reply, reply_later

log = logging.getLogger(__name__)

TIMEOUT = 1.5
"""Half of the three seconds that Discord allows for an answer."""


class Admission:
    def __init__(self, can_play: Callable[[discord.Interaction], Awaitable[bool]]) -> None:
        self._can_play = can_play

    async def admits(self, interaction: discord.Interaction) -> bool:
        """If not, the interaction has been answered."""
        hook = asyncio.create_task(self._ask(interaction))
        try:
            is_admitted = await result_within(hook, TIMEOUT)
        except Exception:
            problem = "raised an error" if hook.done() else f"took over {TIMEOUT} s"
            log.exception("`can_play` %s, so user %d was refused.", problem, interaction.user.id)
            return await _refuse(interaction, "admission-failed")
        if not is_admitted:
            return await _refuse(interaction, "admission-refused")
        if interaction.response.is_done():
            log.error("`can_play` must not answer an interaction that it admits.")
            await reply_later(interaction, "admission-failed")
            return False
        return True

    async def _ask(self, interaction: discord.Interaction) -> bool:
        """A hook may raise before it gives anything to await."""
        return await self._can_play(interaction)


async def _refuse(interaction: discord.Interaction, message_id: str) -> bool:
    # The hook may have given its own reason.
    if not interaction.response.is_done():
        await reply(interaction, message_id)
    return False
