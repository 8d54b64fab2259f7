"""The sharded client behind `monos run` and `monos doctor`."""

import asyncio
import logging
from http import HTTPStatus
from time import monotonic
from typing import Any, NoReturn

import discord
from discord.ext import commands

from ..settings import Settings
from .connection import token_rejected
from .health import ShardOutages
from .tuning import CLIENT_OPTIONS, skip_parsing_messages

log = logging.getLogger(__name__)

CLOSE_SECONDS = 3.5  # The cog takes up to 3 s to save; the rest is for the gateway's goodbye.


class Client(commands.AutoShardedBot):
    """Notices a reset token and a lost shard, and closes with nothing left running."""

    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            # Any other prefix draws a warning about the message content intent.
            command_prefix=commands.when_mentioned,
            help_command=None,
            shard_count=settings.shard_count or (1 if settings.discord_api_url else None),
            **CLIENT_OPTIONS,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        skip_parsing_messages(self)
        self._outages = ShardOutages(monotonic)
        self._rejected = asyncio.Event()
        self._watch_for_rejection()
        self._stopping: asyncio.Task[None] | None = None

    @property
    def seconds_offline(self) -> float:
        return self._outages.longest(self.shard_ids or range(self.shard_count or 1))

    async def connect(self, *, reconnect: bool = True) -> None:
        self._outages.launching()
        await super().connect(reconnect=reconnect)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._outages.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._outages.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._outages.disconnected(shard_id)

    async def raise_on_reset_token(self) -> NoReturn:
        """discord.py would go on sending refused requests, until Discord banned the address."""
        await self._rejected.wait()
        raise token_rejected()

    async def close(self) -> None:
        # discord.py calls this too. Cancelling one caller must not interrupt the last saves.
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def _stop(self) -> None:
        if self.is_ready():
            log.info("Stopping.")
        # With the cog gone, each new command would be logged as an error.
        self._connection.parsers["INTERACTION_CREATE"] = lambda _: None
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                for name in list(self.cogs):
                    await self.remove_cog(name)
                await super().close()
        except TimeoutError:
            log.warning("Stopping now, though the connection or the database has yet to close.")
            await self.http.close()

    def _watch_for_rejection(self) -> None:
        """Only requests with the bot's token come this way: an interaction's has its own 401s."""
        request = self.http.request

        async def watched(*args: Any, **kwargs: Any) -> Any:
            try:
                return await request(*args, **kwargs)
            except discord.HTTPException as error:
                if error.status == HTTPStatus.UNAUTHORIZED:
                    self._rejected.set()
                raise

        self.http.request = watched  # type: ignore[method-assign]
