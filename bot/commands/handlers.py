"""Who answers each command and each button."""

import asyncio

import discord

from ..channel.registry import GameRegistry
from ..display import buttons
from .admission import Admission
from .check import Check
from .daily import Daily
from .play import Play
from .records import Records
from .rules import Rules


class Handlers:
    def __init__(self, registry: GameRegistry, admission: Admission) -> None:
        self.play = Play(registry, admission)
        self.daily = Daily(registry, admission)
        self.records = Records(registry)
        self.rules = Rules(registry.private)
        self.check = Check(registry)

    async def press(self, interaction: discord.Interaction, custom_id: str, arrived: float) -> None:
        if custom_id.startswith(buttons.DAILY):
            await self.daily.press(interaction, custom_id, arrived)
        elif custom_id.startswith((buttons.FORGET, buttons.KEEP, buttons.RESET)):
            await self.records.press(interaction, custom_id)
        elif custom_id == buttons.RULES:
            await self.rules.show(interaction)
        else:
            await self.play.press(interaction, custom_id, arrived)

    async def close(self) -> None:
        await asyncio.gather(self.daily.close(), self.check.close())
