"""The extension: Discord's events come in here, are stamped, and go to their game."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from random import Random
from time import perf_counter

import discord
from discord.ext import commands

from . import render
from .channel import GameRegistry, GameResult, GatewayEvents
from .commands.router import Router
from .commands.slash import MonosCommand
from .commands.stand_in import StandIn
from .commands.translator import Translator
from .delivery import Delivery
from .settings import load_cog_settings
from .store import Store, WriteGuard

__all__ = ["GameResult", "Monos"]


class Monos(commands.Cog):
    """Runs one game of Monos per channel, in any `commands.Bot`."""

    _delivery: Delivery
    _registry: GameRegistry
    _gateway: GatewayEvents
    _router: Router

    def __init__(
        self,
        bot: commands.Bot | commands.AutoShardedBot,
        *,
        database_url: str | None = None,
        max_tables: int | None = None,
        clock: Callable[[], float] | None = None,
        rng: Random | None = None,
        write_guard: WriteGuard | None = None,
    ) -> None:
        """The first two options default to `MONOS_DATABASE_URL` and `MONOS_MAX_TABLES`.

        The others are for our own tests and `monos run`, and may change.
        """
        if database_url is None or max_tables is None:
            settings = load_cog_settings(unprefixed=False)
            database_url = settings.database_url if database_url is None else database_url
            max_tables = settings.max_tables if max_tables is None else max_tables
        self._bot = bot
        self._database_url = database_url
        self._max_tables = max_tables
        self._clock = clock
        self._rng = rng or Random()
        self._write_guard = write_guard

    @property
    def table_count(self) -> int:
        """Lobbies included."""
        return self._registry.table_count

    async def can_save(self) -> bool:
        """For `monos run`'s health check, and may change."""
        return await self._registry.store.can_save()

    async def cog_load(self) -> None:
        self._now = self._clock or _loop_clock()
        async with AsyncExitStack() as if_failed:
            async with StandIn(self._bot):
                await asyncio.to_thread(render.warm_up)
                store = await Store.open(self._database_url, self._write_guard)
                if_failed.push_async_callback(store.close)
                saved = await store.live_games()
                if self._bot.tree.translator is None:
                    await self._bot.tree.set_translator(Translator())
            self._delivery = delivery = Delivery(self._bot, self._now)
            self._registry = GameRegistry(
                self._bot, delivery, store, saved, max_tables=self._max_tables, rng=self._rng
            )
            self._gateway = GatewayEvents(self._bot, self._registry, delivery.shards, store)
            command = MonosCommand()
            self._router = command.router = Router(self._registry, delivery, self.can_play)
            self._bot.tree.add_command(command)
            if_failed.pop_all()
        if self._bot.is_ready():
            for shard_id in delivery.shards.ids:
                self._gateway.ready(shard_id)

    async def cog_unload(self) -> None:
        self._bot.tree.remove_command("monos")
        async with StandIn(self._bot) as stand_in:
            if isinstance(self._bot.tree.translator, Translator):
                await self._bot.tree.set_translator(None)
            for interaction in await self._router.close():
                stand_in.answer(interaction)
            await self._registry.close()
            await self._delivery.close()
            await self._registry.store.close()

    async def can_play(self, interaction: discord.Interaction) -> bool:
        """Override this to keep people out of games. It has 1.5 s to answer."""
        return True

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        arrived = self._now()
        if interaction.guild_id is None:
            return
        self._gateway.interaction_arrived(interaction.guild_id, interaction.id, arrived)
        await self._router.press(interaction, arrived)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_tap(self, event: discord.RawReactionActionEvent) -> None:
        arrived = self._now()
        if game := self._registry.find(event.channel_id):
            self._gateway.reaction_arrived(game.guild_id, arrived)
            game.reactions.tap(event, arrived)

    @commands.Cog.listener()
    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        if game := self._registry.find(event.channel_id):
            game.reactions.cleared(event.message_id)

    @commands.Cog.listener()
    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if game := self._registry.find(event.channel_id):
            game.reactions.cleared(event.message_id, event.emoji)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if game := self._registry.find(event.channel_id):
            game.messages_deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if game := self._registry.find(event.channel_id):
            game.messages_deleted(event.message_ids)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_edited(
        self, _: object, edited: discord.abc.GuildChannel | discord.Role
    ) -> None:
        self._gateway.permissions_changed(edited.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._gateway.channel_gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._gateway.channel_gone(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self._gateway.channel_gone(event.thread_id)

    @commands.Cog.listener("on_thread_join")
    async def on_added_to_thread(self, thread: discord.Thread) -> None:
        self._gateway.permissions_changed(thread.guild.id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._gateway.server_unavailable(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._gateway.server_available(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._gateway.server_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._gateway.server_gone(guild.id)

    # A sharded client reports each change twice, with and without the shard's id.

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_shard_connect")
    async def on_new_connection(self, shard_id: int | None = None) -> None:
        self._for_shard(self._gateway.connected, shard_id)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_ready")
    async def on_servers_known(self, shard_id: int | None = None) -> None:
        self._for_shard(self._gateway.ready, shard_id)

    @commands.Cog.listener("on_disconnect")
    @commands.Cog.listener("on_shard_disconnect")
    async def on_connection_lost(self, shard_id: int | None = None) -> None:
        self._for_shard(self._gateway.disconnected, shard_id)

    @commands.Cog.listener("on_resumed")
    @commands.Cog.listener("on_shard_resumed")
    async def on_connection_resumed(self, shard_id: int | None = None) -> None:
        self._for_shard(self._gateway.resumed, shard_id)

    def _for_shard(self, tell: Callable[[int], None], shard_id: int | None) -> None:
        if shard_id is not None:
            tell(shard_id)
        elif not isinstance(self._bot, discord.AutoShardedClient):
            tell(self._bot.shard_id or 0)


def _loop_clock() -> Callable[[], float]:
    """The loop's own time, but asyncio's ticks only every 16 ms on Windows before Python 3.13."""
    loop = asyncio.get_running_loop()
    return perf_counter if type(loop).time is asyncio.BaseEventLoop.time else loop.time


async def setup(bot: commands.Bot | commands.AutoShardedBot) -> None:
    # Only under its first name does the extension read DATABASE_URL, which may be the host's own.
    settings = load_cog_settings(unprefixed=__name__ == "bot.cog")
    await bot.add_cog(
        Monos(bot, database_url=settings.database_url, max_tables=settings.max_tables)
    )
