"""`/monos daily` and its buttons."""

import discord

from ..channel.registry import GameRegistry
from .admission import Admission


class Daily:
    def __init__(self, registry: GameRegistry, admission: Admission) -> None:
        self._registry = registry
        self._admission = admission

    async def open(self, interaction: discord.Interaction) -> None:
        raise NotImplementedError

    async def top(self, interaction: discord.Interaction) -> None:
        raise NotImplementedError

    async def press(self, interaction: discord.Interaction, custom_id: str, arrived: float) -> None:
        raise NotImplementedError

    async def close(self) -> None:
        """Called before the store closes."""
