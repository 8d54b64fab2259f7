"""What the commands that show records share."""

import logging
from collections.abc import Awaitable, Sequence

import discord

from ..channel import GameRegistry
from ..delivery import answer
from ..display.names import markdown_names
from ..display.text import MEDALS
from ..display.words import language_of
from ..store import DailyStanding, Standing, StoreError
from .people import player_of
from .replies import reply, say_to

log = logging.getLogger(__name__)


async def answer_with(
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
    await answer(interaction, text, private=has_game)


def place_mark(interaction: discord.Interaction, place: int) -> str:
    return MEDALS.get(place) or say_to(interaction, "top-place", place=place)


def names_on_board(
    interaction: discord.Interaction, standings: Sequence[Standing | DailyStanding]
) -> list[str]:
    """The asker's own is taken from the command, since it may not have been saved yet."""
    asker = player_of(interaction.user)
    people = [asker if each.user_id == asker.id else each for each in standings]
    return markdown_names(people, language_of(interaction.locale))
