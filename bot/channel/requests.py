"""Requests to Discord that may hang, sent so that the caller is never held up for long."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import discord

from .failures import RateLimitedError
from .progress import Queued, Retrying, Sending, WaitingOutLimit, progress_of, queue_of

T = TypeVar("T")

PATIENCE = 10.0
LOOK_EVERY = 0.5
"""Less than discord.py's shortest wait before a retry, so that none is missed."""
LONGEST_BEHIND_ABANDONED = 1.5
NO_MENTIONS = discord.AllowedMentions.none()


class Requests:
    """Sends each request once: the caller, not discord.py, decides what to do after a failure.

    One that runs out of time is abandoned. It is cancelled as soon as that is harmless, and until
    then it is watched, since it may still land.
    """

    def __init__(self) -> None:
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._abandoned: set[asyncio.Task[Any]] = set()

    async def send(
        self,
        request: Coroutine[Any, Any, T],
        *,
        patience: float = PATIENCE,
        if_late: Callable[[T], None] | None = None,
    ) -> T:
        """Raises one of `FAILURES`. `if_late` gets the reply to a request that was abandoned."""
        task = asyncio.create_task(request)
        self._in_flight.add(task)
        task.add_done_callback(self._forget)

        def landed(_: object) -> None:
            if if_late and not task.cancelled() and task.exception() is None:
                if_late(task.result())

        try:
            await self._wait_for(task, patience)
        except BaseException:
            task.add_done_callback(landed)
            self._abandon(task)
            raise
        return task.result()

    async def finish(self, patience: float | None = None) -> None:
        """Wait for the requests that are still out, and cancel any that outlast `patience`."""
        if self._in_flight:
            _, stuck = await asyncio.wait(self._in_flight, timeout=patience)
            await cancel(*filter(_can_be_cancelled, stuck))

    async def _wait_for(self, task: asyncio.Task[Any], patience: float) -> None:
        waited = 0.0
        while not (await asyncio.wait([task], timeout=LOOK_EVERY))[0] and not task.done():
            waited += LOOK_EVERY
            match progress_of(task):
                case Retrying(error):
                    raise error
                case WaitingOutLimit(seconds) if seconds > patience:
                    raise RateLimitedError
                case Queued() if waited >= LONGEST_BEHIND_ABANDONED:
                    self._clear_the_way_for(task)
            if waited >= patience:
                raise TimeoutError

    def _clear_the_way_for(self, task: asyncio.Task[Any]) -> None:
        """A last resort: nothing will tell us if a request that is cancelled here lands later."""
        for earlier in filter(_can_be_cancelled, self._abandoned):
            if queue_of(earlier) == queue_of(task):
                earlier.cancel()

    def _abandon(self, task: asyncio.Task[Any]) -> None:
        if task.done():
            return
        self._abandoned.add(task)
        if _can_be_cancelled(task) and not isinstance(progress_of(task), Sending):
            task.cancel()
        else:
            asyncio.get_running_loop().call_later(LOOK_EVERY, self._abandon, task)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.discard(task)
        self._abandoned.discard(task)
        if not task.cancelled():
            task.exception()  # Marks it as seen, in case nobody is waiting any longer.


def _can_be_cancelled(request: asyncio.Task[Any]) -> bool:
    """Cancelling the wait for a global rate limit would block the whole bot's requests for good."""
    progress = progress_of(request)
    return not (isinstance(progress, WaitingOutLimit) and progress.is_global)


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
