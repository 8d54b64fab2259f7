"""Commands' names and descriptions, through Fluent."""

import discord
from discord import app_commands

from ..display.words import DEFAULT_LANGUAGE, language_of, say

_KEY = "monos_message"


def localised(message_id: str) -> app_commands.locale_str:
    return app_commands.locale_str(say(DEFAULT_LANGUAGE, message_id), **{_KEY: message_id})


class Translator(app_commands.Translator):
    """Gives None for any string that is not `/monos`'s, so a host's own can ask this first."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale)
        if language == DEFAULT_LANGUAGE or _KEY not in string.extras:
            return None
        return say(language, string.extras[_KEY])
