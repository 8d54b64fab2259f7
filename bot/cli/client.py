"""The sharded client behind `monos run`, from logging in to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from contextlib import suppress

import discord
from discord.ext import commands

from ..exits import ExitCode, SetupError
from ..settings import Settings
from .application import invite_link, register_command
from .connection import explained_failures, log_in
from .tuning import CLIENT_OPTIONS, skip_parsing_messages

log = logging.getLogger(__name__)

REGISTER_SECONDS = 2.0  # After this, saved games resume while registering carries on.
CLOSE_SECONDS = 3.5  # The cog takes up to 3 s to save; the rest is for the gateway's goodbye.
EXIT_SECONDS = 4.7


class Client(commands.AutoShardedBot):
    """Asks Discord for no more than the game needs, and keeps as little as it can."""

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


async def run(settings: Settings) -> None:
    """Host games until Ctrl+C or SIGTERM, or raise a `SetupError`."""
    client = Client(settings)
    # discord.py swallows a cancellation while it reconnects, so it gets a task of its own.
    serving = asyncio.create_task(_serve(client, settings))
    terminated = asyncio.create_task(_terminated())
    try:
        # On every platform, `asyncio.run` turns Ctrl+C into a cancellation of this wait.
        await asyncio.wait([serving, terminated], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
    finally:
        serving.cancel()
        terminated.cancel()
        await _close(client)


async def _serve(client: Client, settings: Settings) -> None:
    application = await log_in(client, settings)
    await _load_cog(client, settings)
    gc.freeze()  # What is loaded by now lasts as long as the process.
    try:
        async with asyncio.TaskGroup() as tasks:
            if client.shard_ids is None or 0 in client.shard_ids:
                registering = tasks.create_task(register_command(client))
                await asyncio.wait([registering], timeout=REGISTER_SECONDS)
            print(f"Invite the bot to a server: {invite_link(application)}", flush=True)
            with explained_failures():
                await client.connect()
    except* SetupError as errors:
        raise errors.exceptions[0] from None


async def _load_cog(client: Client, settings: Settings) -> None:
    # Imported late, so that a wrong token is reported without waiting for these.
    from ..cog import Monos
    from ..store import StoreError

    try:
        await client.add_cog(
            Monos(client, database_url=settings.database_url, max_tables=settings.max_tables)
        )
    except StoreError as error:
        raise SetupError(ExitCode.DATABASE, str(error)) from error


async def _terminated() -> None:
    """Wait for SIGTERM, which on Windows never comes."""
    received = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, received.set)
    await received.wait()
    # A thread stuck on a disk or a name server would keep the process alive.
    last_resort = threading.Timer(EXIT_SECONDS, os._exit, [ExitCode.CRASHED])
    last_resort.daemon = True
    last_resort.start()


async def _close(client: Client) -> None:
    if client.is_ready():
        log.info("Stopping.")
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await client.close()
    except TimeoutError:
        log.warning("Stopping now, though the connection or the database has yet to close.")
        await client.http.close()
