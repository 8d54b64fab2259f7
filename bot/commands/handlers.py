"""Who answers each command and each button."""

import asyncio

import discord

from ..channel.registry import GameRegistry
from ..display import buttons
from .admission import Admission
from .check import Check
from .daily import Daily
from .people import note_name
from .play import Play
from .records import Records
from .replies import acknowledge
from .rules import Rules


class Handlers:
    def __init__(self, registry: GameRegistry, admission: Admission) -> None:
        self._registry = registry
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
            note_name(self._registry, interaction)
            await self.rules.show(interaction)
        elif custom_id != buttons.REMATCH and (game := self._registry.find_ending(interaction)):
            # Its token may be the only way left to show the winner.
            if await acknowledge(interaction):
                game.offer_token(interaction, arrived)
        else:
            await self.play.press(interaction, custom_id, arrived)

    async def close(self) -> None:
        await asyncio.gather(self.daily.close(), self.check.close())
