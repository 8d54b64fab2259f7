"""The interactions that are being answered, and those that already were."""

import asyncio
from collections import OrderedDict
from typing import Any

import discord

from ..channel.requests import cancel

REMEMBERED = 20_000
CLOSING_PATIENCE = 0.5


class Answering:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._tasks: set[asyncio.Task[Any]] = set()

    def begin(self, interaction: discord.Interaction) -> bool:
        """Call from the task that will answer. False if Discord has delivered it twice."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return True

    async def finish(self) -> None:
        """An answer that outlived the cog would meet a closed database or HTTP session."""
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=CLOSING_PATIENCE)
            await cancel(*unfinished)
