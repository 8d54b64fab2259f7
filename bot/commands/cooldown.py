"""How often something may be asked for, by Discord's time."""

from collections.abc import Callable

import discord
from discord.ext import commands


class Cooldown:
    """So many times a minute, for each person or for each of whatever `key` gives."""

    def __init__(
        self,
        times: int = 1,
        key: Callable[[discord.Interaction], object] = lambda interaction: interaction.user.id,
    ) -> None:
        self._buckets = commands.CooldownMapping(commands.Cooldown(times, 60.0), key)

    def allows(self, interaction: discord.Interaction) -> bool:
        """Uses up one of the times."""
        return not self._buckets.update_rate_limit(interaction, interaction.created_at.timestamp())
