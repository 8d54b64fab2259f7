"""Requests to Discord that may fail or hang, and what each failure means."""

import asyncio
from collections.abc import Callable, Coroutine
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")

PATIENCE = 10.0
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise through no fault of ours. A time-out is an `OSError`."""
NO_MENTIONS = discord.AllowedMentions.none()


class Trouble(Enum):
    PASSING = auto()
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    MESSAGE_STALE = auto()
    """It can no longer be edited, but a new one could be posted."""
    FORBIDDEN = auto()
    REACTIONS_FULL = auto()
    TEXT_BLOCKED = auto()
    PICTURE_BLOCKED = auto()
    REJECTED = auto()


_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10004: Trouble.CHANNEL_GONE,
    160005: Trouble.CHANNEL_GONE,  # A locked thread.
    10008: Trouble.MESSAGE_GONE,
    30046: Trouble.MESSAGE_STALE,  # Too many edits to a message over an hour old.
    50083: Trouble.MESSAGE_STALE,  # An archived thread, which a new message reopens.
    30010: Trouble.REACTIONS_FULL,
    90001: Trouble.REJECTED,  # A blocked reaction: a 403, but no permission would mend it.
    200000: Trouble.TEXT_BLOCKED,
    20009: Trouble.PICTURE_BLOCKED,
}
_BY_STATUS = {400: Trouble.REJECTED, 403: Trouble.FORBIDDEN}


def trouble_of(error: Exception) -> Trouble:
    if not isinstance(error, discord.HTTPException):
        return Trouble.PASSING
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Trouble.PASSING)


def summary(error: Exception) -> str:
    """For the log. An error's own text may hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Requests:
    """Waits a limited time for each request without cancelling it, which can jam discord.py."""

    def __init__(self) -> None:
        self._in_flight: set[asyncio.Task[Any]] = set()

    async def send(
        self, request: Coroutine[Any, Any, T], if_late: Callable[[T], None] | None = None
    ) -> T:
        task = asyncio.create_task(request)
        self._in_flight.add(task)
        task.add_done_callback(self._forget)
        if (await asyncio.wait([task], timeout=PATIENCE))[0]:
            return task.result()

        def landed(task: asyncio.Task[T]) -> None:
            if if_late and not task.cancelled() and task.exception() is None:
                if_late(task.result())

        task.add_done_callback(landed)
        raise TimeoutError

    async def finish(self, patience: float | None = None) -> None:
        """Wait for the requests that are still out, and cancel any that outlast `patience`."""
        if self._in_flight:
            _, stuck = await asyncio.wait(self._in_flight, timeout=patience)
            await cancel(*stuck)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.discard(task)
        if not task.cancelled():
            task.exception()  # Marks it as seen, in case nobody is waiting any longer.


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
