"""How to play."""

import discord

from ..channel.requests import NO_MENTIONS
from ..display.lesson import lesson
from ..display.words import language_of
from .replies import deliver


class Rules:
    async def show(self, interaction: discord.Interaction) -> None:
        language, picture = (
            language_of(interaction.locale),
            interaction.app_permissions.attach_files,
        )
        if await deliver(interaction.response.defer(ephemeral=True, thinking=True)):
            view, files = await lesson(language, picture=picture)
            edit = interaction.edit_original_response
            await deliver(edit(view=view, attachments=files, allowed_mentions=NO_MENTIONS))
