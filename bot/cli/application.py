"""The Discord application that the token belongs to, and its commands."""

import asyncio
import logging

import discord
from discord.ext import commands

from ..backoff import Backoff
from ..exits import ExitCode, SetupError
from .connection import NETWORK_ERRORS, describe

log = logging.getLogger(__name__)

FIRST_RETRY, SLOWEST_RETRY = 5, 600


async def refuse_other_commands(client: commands.AutoShardedBot) -> None:
    """Raise if the application has commands that registering `/monos` would delete."""
    others = sorted(
        command.name
        for command in await client.tree.fetch_commands()
        if (command.name, command.type) != ("monos", discord.AppCommandType.chat_input)
    )
    if others:
        raise SetupError(
            ExitCode.OTHER_COMMANDS,
            f"This application has other commands ({', '.join(others)}), which registering /monos "
            "would delete. Nothing was changed. Give Monos an application of its own, or load "
            'the cog into that bot with: await bot.load_extension("monos")',
        )


async def register_command(client: commands.AutoShardedBot) -> None:
    """Register `/monos`. Games can go on without this, so only other commands are fatal."""
    backoff = Backoff(FIRST_RETRY, SLOWEST_RETRY)
    while True:
        try:
            await refuse_other_commands(client)
            await client.tree.sync()
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404):
                log.error("Discord refused to register /monos, which stays as it was: %s", error)
                return
            wait = backoff.next_wait()
            log.warning("Could not register /monos (%s). Next try in %s s.", describe(error), wait)
            await asyncio.sleep(wait)
        else:
            log.info("Registered /monos.")
            return
