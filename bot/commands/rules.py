"""How to play."""

import discord
from discord.ext import commands

from ..channel.private import PrivateMessages
from ..channel.requests import NO_MENTIONS
from ..display.components import View, text
from ..display.lesson import lesson, rules_text
from ..display.words import language_of, say
from .replies import deliver

PICTURE_EVERY = 60.0


class Rules:
    def __init__(self, private: PrivateMessages) -> None:
        self._private = private
        self._cooldown: commands.CooldownMapping[discord.Interaction] = commands.CooldownMapping(
            commands.Cooldown(1, PICTURE_EVERY), lambda interaction: interaction.user.id
        )

    async def show(self, interaction: discord.Interaction) -> None:
        """Asked again too soon, it gives the words alone: the games need the link for uploads."""
        language, response = language_of(interaction.locale), interaction.response
        if self._cooldown.update_rate_limit(interaction, interaction.created_at.timestamp()):
            view = View(rules_text(language), text(say(language, "rules-picture-soon")))
            await deliver(
                response.send_message(view=view, ephemeral=True, allowed_mentions=NO_MENTIONS)
            )
        # An upload counts against the three seconds, so the acknowledgement goes first.
        elif await deliver(response.defer(ephemeral=True, thinking=True)):
            await self._private.show(
                interaction, lambda features: lesson(language, picture=features.picture)
            )
