"""Messages of ours that are no longer in use, and are still to be deleted."""

import asyncio
from collections.abc import Iterable

import discord

from ..backoff import Backoff
from .access import Access
from .budget import Budget
from .changes import Changes
from .failures import FAILURES, UNSURE, trouble_of
from .requests import Requests

TRIES = 3
PATIENCE = 120.0
"""No frame waits for a deletion, so a rate limit on it can be waited out."""


class Leftovers:
    def __init__(
        self,
        ids: Iterable[int],
        channel: discord.PartialMessageable,
        requests: Requests,
        budget: Budget,
        access: Access,
        changes: Changes,
    ) -> None:
        self.ids = tuple(ids)
        """Saved with the game. An id stays until its message has gone, so a restart finds it."""
        self._channel = channel
        self._requests = requests
        self._budget = budget
        self._access = access
        self._changes = changes

    def add(self, message_id: int | None) -> None:
        if message_id is not None and message_id not in self.ids:
            self.ids += (message_id,)
            self._changes.announce()

    async def keep_deleting(self) -> None:
        while True:
            await self._changes.until(lambda: self.ids and self._access.can_edit)
            await self.delete_all()

    async def delete_all(self) -> None:
        while self.ids and self._access.can_edit:
            await self._delete(self.ids[0])
            self.ids = self.ids[1:]

    async def _delete(self, message_id: int) -> None:
        """A message that will not go does little harm, since presses on it are refused."""
        message, backoff = self._channel.get_partial_message(message_id), Backoff(1.0, 4.0)
        for _ in range(TRIES):
            await self._budget.wait(urgent=False)
            try:
                await self._requests.send(message.delete(), patience=PATIENCE)
            except FAILURES as error:
                if trouble_of(error) in UNSURE:
                    await asyncio.sleep(backoff.next_wait())
                    continue
            return
