"""`GET /healthz`, for a platform that restarts what is unwell and waits for what is new."""

import asyncio
import errno
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Self

from aiohttp import web

from .. import __version__
from ..exits import SettingsError

log = logging.getLogger(__name__)

LONGEST_OUTAGE = 60.0
RETRY_SECONDS, FREE_SECONDS = 0.25, 1.0


@dataclass(frozen=True, slots=True)
class Health:
    role: Literal["starting", "standby", "active"]
    database_is_up: bool | None = None
    tables: int = 0
    seconds_offline: float = 0.0
    """Of the shard that has been down for longest."""

    def response(self) -> web.Response:
        """Only a shard's outage is unhealthy. A restart mends no database, and would lose games."""
        is_well = self.seconds_offline < LONGEST_OUTAGE
        report = {
            "status": "ok" if is_well else "down",
            "role": self.role,
            "tables": self.tables,
            "version": __version__,
            "database": {True: "ok", False: "down", None: "unknown"}[self.database_is_up],
        }
        return web.json_response(report, status=200 if is_well else 503)


class ShardOutages:
    """How long each shard has been without its gateway connection."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._down_since: dict[int, float | None] = {}
        self._last_launch = now()

    def launching(self) -> None:
        self._last_launch = self._now()

    def connected(self, shard_id: int) -> None:
        if shard_id not in self._down_since:
            # Shards connect in turn, 5 s apart, and one that is waiting for its turn is not down.
            self.launching()
        self._down_since[shard_id] = None

    def disconnected(self, shard_id: int) -> None:
        if self._down_since.get(shard_id) is None:
            self._down_since[shard_id] = self._now()

    def longest(self, shard_ids: Iterable[int]) -> float:
        starts = (self._down_since.get(shard_id, self._last_launch) for shard_id in shard_ids)
        return max((self._now() - start for start in starts if start is not None), default=0.0)


class HealthServer:
    """Serves while entered, if it has an address.

    It waits for one that is in use, since a standby may share that of the process before it.
    """

    def __init__(self, address: tuple[str, int] | None) -> None:
        self._address = address
        self._health: Callable[[], Health] = lambda: Health("starting")
        self._retrying: asyncio.Task[None] | None = None
        app = web.Application()
        app.router.add_get("/healthz", self._answer)
        # Anyone may be able to reach this, and their bad requests must not fill the log.
        quiet = logging.Logger(__name__, logging.CRITICAL)
        self._runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=0.1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        if not await self._listen():
            self._retrying = asyncio.create_task(self._listen_when_free())
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._retrying:
            self._retrying.cancel()
        await self._runner.cleanup()

    def report(self, health: Callable[[], Health]) -> None:
        self._health = health

    async def require_address(self) -> None:
        """For a process that followed no other: whatever has its address will not be leaving."""
        if self._retrying and not (await asyncio.wait([self._retrying], timeout=FREE_SECONDS))[0]:
            raise SettingsError(
                "HEALTH_ADDRESS is in use by another program. Give each process its own port."
            )

    async def _answer(self, _: web.Request) -> web.Response:
        return self._health().response()

    async def _listen_when_free(self) -> None:
        log.info("HEALTH_ADDRESS is in use. It will be served once it is free.")
        while not await self._listen():  # noqa: ASYNC110 (nothing tells of a port set free)
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> bool:
        """False if the address is in use."""
        if self._address is None:
            return True
        site = web.TCPSite(self._runner, *self._address)
        try:
            await site.start()
        except (OSError, UnicodeError) as error:
            await site.stop()
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                return False
            raise SettingsError(
                f"Cannot listen on HEALTH_ADDRESS ({error}). Give an address of this machine, "
                "such as 127.0.0.1:8080."
            ) from None
        return True
