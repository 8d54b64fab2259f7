"""What the commands that show records share."""

import logging
from collections.abc import Awaitable

import discord

from ..channel.registry import GameRegistry
from ..channel.requests import NO_MENTIONS
from ..display.text import MEDALS
from ..store import StoreError
from .replies import deliver, reply, say_to

log = logging.getLogger(__name__)


async def answer(
    registry: GameRegistry, interaction: discord.Interaction, lookup: Awaitable[str]
) -> None:
    """For all to see, unless that would push a game's buttons up everyone's screen.

    The store gives up well inside Discord's three seconds.
    """
    try:
        text = await lookup
    except StoreError as error:
        log.warning("%s", error)
        await reply(interaction, "reply-no-records")
        return
    has_game = registry.find(interaction.channel_id) is not None
    send = interaction.response.send_message
    await deliver(send(text, ephemeral=has_game, allowed_mentions=NO_MENTIONS))


def place_mark(interaction: discord.Interaction, place: int) -> str:
    return MEDALS.get(place) or say_to(interaction, "top-place", place=place)
