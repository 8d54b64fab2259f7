"""`/monos check`."""

import discord

from ..channel.registry import GameRegistry


class Check:
    def __init__(self, registry: GameRegistry) -> None:
        self._registry = registry

    async def run(self, interaction: discord.Interaction) -> None:
        raise NotImplementedError
