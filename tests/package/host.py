"""A host that loads, reloads and unloads the extension that it is given. It never logs in."""

import asyncio
import sys

import discord
from discord.ext import commands


async def main(extension):
    async with commands.Bot("!", intents=discord.Intents.default()) as host:
        tasks = asyncio.all_tasks()
        await host.load_extension(extension)
        first = type(host.get_cog("Monos"))
        await host.reload_extension(extension)
        second = type(host.get_cog("Monos"))
        assert first is not second, "the reload kept the old code"
        assert [command.name for command in host.tree.get_commands()] == ["monos"]

        await host.unload_extension(extension)
        assert (dict(host.cogs), host.tree.get_commands()) == ({}, [])
        assert not any(host.extra_events.values())
        assert asyncio.all_tasks() == tasks
        print(second.__module__)


asyncio.run(main(sys.argv[1]))
