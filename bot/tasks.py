"""Keeping track of tasks that run in the background."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


class Tasks:
    """Unfinished tasks, which can be waited for or cancelled together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, job: Coroutine[Any, Any, T], name: str | None = None) -> asyncio.Task[T]:
        return self.add(asyncio.create_task(job, name=name))

    def add(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def release(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)

    async def wait(self, seconds: float | None = None) -> None:
        """Also for any that start meanwhile. Those that outlast `seconds` go on running."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running)

    async def cancel(self) -> None:
        await cancel(*self._running)


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run them until one returns or raises, and cancel the rest."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        await cancel(*tasks)


async def result_within(task: asyncio.Task[T], seconds: float) -> T:
    """Like `asyncio.wait_for`, but the task is never cancelled: it is left to run out.

    Cancelling a call while discord.py waits out a global rate limit would hang every later request
    of the whole bot. So whatever may call discord.py is waited for through this.
    """
    # Otherwise asyncio would log the error of a task that nobody is waiting for any longer.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    await asyncio.wait([task], timeout=seconds)
    if not task.done():
        raise TimeoutError
    return task.result()
