"""The sharded client behind `monos run` and `monos doctor`."""

import asyncio
import logging
from http import HTTPStatus
from time import monotonic
from typing import NoReturn

import aiohttp
import discord
from discord.ext import commands

from ..discord_internals import close_session, parsers_of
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
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._watch_for_rejection)
        super().__init__(
            # Any other prefix draws a warning about the message content intent.
            command_prefix=commands.when_mentioned,
            help_command=None,
            shard_count=settings.shard_count or (1 if settings.discord_api_url else None),
            http_trace=trace,
            **CLIENT_OPTIONS,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        skip_parsing_messages(self)
        self._outages = ShardOutages(monotonic)
        self._rejected = asyncio.Event()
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
        parsers_of(self)["INTERACTION_CREATE"] = lambda _: None
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                for name in list(self.cogs):
                    await self.remove_cog(name)
                await super().close()
        except TimeoutError:
            log.warning("Stopping now, though the connection or the database has yet to close.")
            await close_session(self)

    async def _watch_for_rejection(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        # An interaction's token is in the path, and has 401s of its own.
        if ended.response.status == HTTPStatus.UNAUTHORIZED and "Authorization" in ended.headers:
            self._rejected.set()
