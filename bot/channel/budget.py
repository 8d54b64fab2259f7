"""This process's share of Discord's global rate limit, which discord.py does not count."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext

# Discord allows 50. The rest is for discord.py's own retries.
REQUESTS_PER_SECOND = 45


class Budget:
    def __init__(self, now: Callable[[], float], per_second: float = REQUESTS_PER_SECOND) -> None:
        self._per_second = per_second
        self._share = 1.0
        self._now = now
        self._next = now()
        self._queue = asyncio.Lock()
        self._background = asyncio.Lock()

    def set_share(self, share: float) -> None:
        """The limit is for the whole bot, so each process gets its shards' part."""
        self._share = share

    async def wait(self, *, urgent: bool) -> None:
        """Return when one request may go. At most one background request delays an urgent one."""
        async with nullcontext() if urgent else self._background, self._queue:
            if (early := self._next - self._now()) > 0:
                await asyncio.sleep(early)
            gap = 1 / (self._per_second * self._share)
            # Waking a little late must not lower the rate, but idle time buys no burst.
            now = self._now()
            self._next = (self._next if now - self._next < gap / 2 else now) + gap
