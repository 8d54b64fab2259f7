"""Answering interactions. An answer that cannot be delivered changes nothing in the game."""

import logging
from collections.abc import Awaitable

import discord

from ..channel.failures import FAILURES, summary
from ..channel.requests import NO_MENTIONS
from ..display.words import language_of, say
from ..table.events import Refusal

log = logging.getLogger(__name__)


def say_to(interaction: discord.Interaction, message_id: str, /, **arguments: str | float) -> str:
    """In the reader's own language."""
    return say(language_of(interaction.locale), message_id, **arguments)


async def deliver(answer: Awaitable[object]) -> bool:
    try:
        await answer
    except FAILURES as error:
        log.info("An interaction could not be answered (%s).", summary(error))
        return False
    return True


async def acknowledge(press: discord.Interaction) -> bool:
    """Silently. Going through `press.response` would tie the whole message into a reference cycle.

    At hundreds of slaps a second, collecting those stalls the loop and skews reactions' times.
    """
    return await deliver(discord.InteractionResponse(press).defer())


async def whisper(interaction: discord.Interaction, text: str) -> None:
    send = interaction.response.send_message
    await deliver(send(text, ephemeral=True, allowed_mentions=NO_MENTIONS))


async def reply(
    interaction: discord.Interaction, message_id: str, /, **arguments: str | float
) -> None:
    await whisper(interaction, say_to(interaction, message_id, **arguments))


async def follow_up(interaction: discord.Interaction, message_id: str) -> None:
    """A private reply to an interaction that has been acknowledged."""
    text = say_to(interaction, message_id)
    await deliver(interaction.followup.send(text, ephemeral=True, allowed_mentions=NO_MENTIONS))


async def apologise(interaction: discord.Interaction) -> None:
    """After a fault of ours, whether or not the interaction was already acknowledged."""
    if not interaction.response.is_done():
        await reply(interaction, "reply-failed")
    else:
        await follow_up(interaction, "reply-failed")


async def refuse(interaction: discord.Interaction, refusal: Refusal) -> None:
    await reply(interaction, f"refusal-{refusal}")
