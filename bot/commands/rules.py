"""How to play."""

import discord
from discord.ext import commands

from ..delivery import Delivery, answer, defer_privately
from ..display.components import text
from ..display.lesson import lesson, rules_text
from ..display.words import language_of, say

PICTURE_EVERY = 60.0


class Rules:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._cooldown: commands.CooldownMapping[discord.Interaction] = commands.CooldownMapping(
            commands.Cooldown(1, PICTURE_EVERY), lambda interaction: interaction.user.id
        )

    async def show(self, interaction: discord.Interaction) -> None:
        """Asked again too soon, it gives the words alone: the games need the link for uploads."""
        language = language_of(interaction.locale)
        if self._cooldown.update_rate_limit(interaction, interaction.created_at.timestamp()):
            words = [rules_text(language), text(say(language, "rules-picture-soon"))]
            await answer(interaction, words)
        elif await defer_privately(interaction):
            await self._delivery.show_privately(
                interaction, lambda features: lesson(language, picture=features.picture)
            )
