"""The real cog in a real bot, on a simulated Discord, with no sockets and a virtual clock."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from random import Random

import discord
from discord.ext import commands

from bot.cog import Monos
from bot.simulator import NEAR, World
from bot.store import Store
from tests.cog.table import Table
from tests.harness import clock
from tests.harness.link import Link

INTENTS = discord.Intents(guilds=True, guild_messages=True, guild_reactions=True)


class Club:
    """One server, its people by name, and a bot that can be stopped, killed and started again."""

    _empty_database = None

    def __init__(self, folder, *, seed=0, distance=NEAR):
        self.world = World(clock.now, distance, seed=seed)
        self.world.log = []
        self.guild = self.world.add_guild()
        self.database = folder / "monos.db"
        self.max_tables = 10
        self.rng = Random(seed)
        self._people = {}
        self._running = AsyncExitStack()

    def person(self, name, **details):
        if name not in self._people:
            self._people[name] = self.world.add_user(self.guild, name, **details)
        return self._people[name]

    def table(self, channel=None):
        return Table(self, channel or self.world.add_channel(self.guild))

    async def start(self, bot=None, *, with_cog=True):
        if not self.database.exists():
            await self._create_database()
        self.bot = bot or commands.AutoShardedBot(commands.when_mentioned, intents=INTENTS)
        self.bot.setup_hook = self.add_cog if with_cog else self.bot.setup_hook
        self.link = await self._running.enter_async_context(Link(self.world, self.bot))
        self.gateway = self.link.gateway

    async def add_cog(self):
        now = asyncio.get_running_loop().time
        options = {"max_tables": self.max_tables, "clock": now, "rng": self.rng}
        await self.bot.add_cog(Monos(self.bot, database_url=self.url, **options))
        await self.bot.tree.sync()

    @property
    def url(self):
        return f"sqlite:///{self.database.as_posix()}"

    async def stop(self):
        await self._running.aclose()

    async def kill(self):
        """As `kill -9` would: only what is committed at this instant survives."""
        self.link.kill()
        survivor = self.database.with_stem(self.database.stem + "+")
        with closing(sqlite3.connect(self.database)) as old:  # noqa: SIM117
            with closing(sqlite3.connect(survivor)) as new:
                old.backup(new)
        self.database = survivor
        await self.stop()

    def freeze(self, seconds):
        self.link.freeze(seconds)

    async def saved_games(self):
        store = await Store.open(self.url)
        try:
            return await store.live_games()
        finally:
            await store.close()

    async def _create_database(self):
        """Migrating takes longer than most tests, so it is done once and the file is copied."""
        if Club._empty_database is None:
            await self.saved_games()
            Club._empty_database = self.database.read_bytes()
        self.database.write_bytes(Club._empty_database)

    def requests(self, method, part="", *, since=0):
        log = self.world.log[since:]
        return [entry for entry in log if entry.method == method and part in entry.path]


def game_tasks():
    """The tasks that are running for games, as opposed to the bot as a whole."""
    names = (task.get_coro().__qualname__ for task in asyncio.all_tasks())
    parts = (
        "GameRegistry._run",
        "LiveGame.",
        "Reactions.",
        "Requests.",
        "Message.",
        "Interaction.",
    )
    return [name for name in names if any(part in name for part in parts)]
