"""`monos run`: log in, wait for the shards to be free, host games, and stop cleanly."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Any

import discord

from ..delivery import invite_link
from ..exits import ExitCode, SetupError
from ..settings import Settings
from .application import register_command
from .client import Client
from .connection import explained_failures, log_in
from .health import Health, HealthServer

if TYPE_CHECKING:
    from ..cog import Monos
    from ..store.engine.lease import Lease

log = logging.getLogger(__name__)

REGISTER_SECONDS = 2.0  # After this, saved games resume while registering carries on.
EXIT_SECONDS = 4.9


async def run(settings: Settings) -> None:
    """Host games until Ctrl+C or SIGTERM, or raise a `SetupError`."""
    terminated = _watch_for_sigterm()
    async with HealthServer(settings.health_address) as health:
        # A process that has been replaced begins again, as its successor's standby.
        while not terminated.is_set():
            async with _Host(settings, health) as host:
                # On every platform, `asyncio` turns Ctrl+C into a cancellation of this wait.
                await _first_of(host.serve(), terminated.wait())


class _Host:
    """One client, with the lease and the cog that it comes to have. Leaving closes them."""

    def __init__(self, settings: Settings, health: HealthServer) -> None:
        self._settings = settings
        self._health = health
        self._client = Client(settings)
        self._cleanup = AsyncExitStack()

    async def __aenter__(self) -> "_Host":
        self._health.report(lambda: Health("starting"))
        return self

    async def __aexit__(self, *_: object) -> None:
        # The lease goes last, so that a standby finds the games as they were last saved.
        async with self._cleanup:
            await self._client.close()

    async def serve(self) -> None:
        """Returns if another process takes over."""
        application = await log_in(self._client, self._settings)
        # Imported late, so that a wrong token is reported without waiting for it.
        from ..store import StoreError

        try:
            lease = await self._acquire_lease()
            await _first_of(
                self._play(lease, application), lease.keep(), self._client.raise_on_reset_token()
            )
        except StoreError as error:
            raise SetupError(ExitCode.DATABASE, str(error)) from error
        log.warning("Another process has taken over these shards, so this one is disconnecting.")

    async def _acquire_lease(self) -> "Lease":
        from ..store.engine.lease import Lease, ShardSet

        assert self._client.user is not None
        shards = ShardSet(self._settings.shard_count, self._settings.shard_ids)
        lease = await Lease.open(self._settings.database_url, self._client.user.id, shards)
        self._cleanup.push_async_callback(lease.aclose)
        if await lease.try_to_acquire():
            await self._health.require_address()
        else:
            self._health.report(lambda: Health("standby", lease.database_is_up))
            await lease.wait_to_acquire()
        return lease

    async def _play(self, lease: "Lease", application: discord.AppInfo) -> None:
        from ..cog import Monos

        client, settings = self._client, self._settings
        cog = Monos(
            client,
            database_url=settings.database_url,
            max_tables=settings.max_tables,
            write_guard=lease.check,
        )
        await client.add_cog(cog)
        gc.freeze()  # Most of what is loaded by now lasts as long as the process.
        registered = asyncio.Event()

        async def connect() -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(registered.wait(), REGISTER_SECONDS)
            print(f"Invite the bot to a server: {invite_link(application.id)}", flush=True)
            self._health.report(lambda: self._health_in_play(lease, cog))
            with explained_failures():
                await client.connect()

        await _first_of(self._register(registered), connect())

    async def _register(self, registered: asyncio.Event) -> None:
        """Ends only by raising, since its success is no reason to stop."""
        if self._client.shard_ids is None or 0 in self._client.shard_ids:
            await register_command(self._client)
        registered.set()
        await asyncio.Future()

    def _health_in_play(self, lease: "Lease", cog: "Monos") -> Health:
        return Health("active", lease.database_is_up, cog.table_count, self._client.seconds_offline)


async def _first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run them until one returns or raises, and cancel the rest.

    A task group would then wait for them, and discord.py ignores a cancellation as it reconnects.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
            # Two may fail for one reason, and asyncio would log the second as overlooked.
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())


def _watch_for_sigterm() -> asyncio.Event:
    """On Windows it is never set."""
    received = asyncio.Event()

    def on_sigterm() -> None:
        received.set()
        # A thread stuck on a disk or a name server would keep the process alive.
        last_resort = threading.Timer(EXIT_SECONDS, os._exit, [ExitCode.CRASHED])
        last_resort.daemon = True
        last_resort.start()

    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, on_sigterm)
    return received
