"""`/monos settings`: what a server chooses for itself."""

import logging
from dataclasses import asdict
from typing import Any

import discord

from ..delivery import answer
from ..display import buttons
from ..display.words import language_of
from ..place import Place
from ..store import ServerSettings, Store, StoreError
from .options import defaults_of
from .ping import obstacle_to_ping
from .replies import reply, say_to
from .time_zones import find_zone

log = logging.getLogger(__name__)


class SettingsCommand:
    def __init__(self, store: Store) -> None:
        self._settings = store.settings

    async def run(
        self, interaction: discord.Interaction, given: ServerSettings, *, reset: bool
    ) -> None:
        """If one of those `given` is refused, none is used."""
        changes = {name: value for name, value in asdict(given).items() if value is not None}
        if given.timezone:
            changes["timezone"] = await find_zone(given.timezone, interaction.created_at.year)
        if Place.of(interaction).is_chat:
            await reply(interaction, "settings-servers-only")
        elif not interaction.permissions.manage_guild:
            await reply(interaction, "settings-refused")
        elif "timezone" in changes and not changes["timezone"]:
            await reply(interaction, "settings-unknown-zone")
        elif given.ping == interaction.guild_id:  # That is the id of @everyone.
            await reply(interaction, "settings-not-everyone")
        else:
            try:
                settings = await self._change(interaction, changes, reset)
            except StoreError as error:
                log.warning("%s", error)
                await reply(interaction, "settings-not-saved")
            else:
                await answer(interaction, _describe(interaction, settings))

    async def _change(
        self, interaction: discord.Interaction, changes: dict[str, Any], reset: bool
    ) -> ServerSettings:
        bot, place = interaction.client.user, Place.of(interaction)
        assert bot is not None
        if not (changes or reset):
            return self._settings.of(place.records_id)
        use = bot.id, place.records_id, place.has_bot
        return await self._settings.change(use, changes, interaction.created_at, reset=reset)


def _describe(interaction: discord.Interaction, settings: ServerSettings) -> str:
    options = defaults_of(settings, interaction.locale)
    labels = buttons.option_labels(options, language_of(interaction.locale))
    del labels[buttons.OPTION_LOCKED]
    language = labels.pop(buttons.OPTION_LANGUAGE)
    words = say_to(
        interaction,
        "settings",
        options=" · ".join(labels.values()),
        language=language if settings.language else say_to(interaction, "settings-any-language"),
        zone=str(settings.zone),
        time=f"{interaction.created_at.astimezone(settings.zone):%H:%M}",
        ping=f"<@&{settings.ping}>" if settings.ping else say_to(interaction, "settings-no-ping"),
    )
    obstacle = settings.ping and obstacle_to_ping(interaction, settings.ping)
    return f"{words}\n⚠️ {say_to(interaction, obstacle)}" if obstacle else words
