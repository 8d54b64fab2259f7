"""The sharded client behind `monos run` and `monos doctor`."""

import asyncio
import logging
from http import HTTPStatus
from time import monotonic
from typing import Any, NoReturn
from weakref import WeakSet

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from ..settings import Settings
from .connection import token_rejected
from .health import ShardOutages
from .tuning import CLIENT_OPTIONS, skip_parsing_messages

log = logging.getLogger(__name__)

CLOSE_SECONDS = 3.5  # The cog takes up to 3 s to save; the rest is for handlers and the gateway.
HANDLER_SECONDS = 0.25


class Client(commands.AutoShardedBot):
    """Notices a reset token and a lost shard, and closes with nothing left running."""

    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._note_reply)
        super().__init__(
            # Any other prefix draws a warning about the message content intent.
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            http_trace=trace,
            shard_count=settings.shard_count or (1 if settings.discord_api_url else None),
            **CLIENT_OPTIONS,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        skip_parsing_messages(self)
        self._outages = ShardOutages(monotonic)
        self._rejected = asyncio.Event()
        self._handler_tasks: WeakSet[asyncio.Task[Any]] = WeakSet()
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

    def note_handler(self, task: asyncio.Task[Any] | None) -> None:
        if task:
            self._handler_tasks.add(task)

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
                if running := [task for task in self._handler_tasks if not task.done()]:
                    await asyncio.wait(running, timeout=HANDLER_SECONDS)
                self._cancel_handlers()
                await super().close()
        except TimeoutError:
            log.warning("Stopping now, though the connection or the database has yet to close.")
            self._cancel_handlers()
            await self.http.close()

    def _cancel_handlers(self) -> None:
        """One that outlived the HTTP session would fail on its next request, with a traceback."""
        for task in self._handler_tasks:
            task.cancel()

    def _schedule_event(self, *args: Any, **kwargs: Any) -> asyncio.Task[Any]:
        task = super()._schedule_event(*args, **kwargs)
        self.note_handler(task)
        return task

    async def _note_reply(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        # An interaction's expired token gets a 401 too, but those requests carry no bot token.
        if end.response.status == HTTPStatus.UNAUTHORIZED and "Authorization" in end.headers:
            self._rejected.set()


class _Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: discord.Interaction[Client], /) -> bool:
        """Runs first in the task that discord.py makes for a slash command."""
        self.client.note_handler(asyncio.current_task())
        return True
