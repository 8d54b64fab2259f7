"""Who is waiting for a write."""

import asyncio


class Waiters:
    """The futures that wait on each game or server, oldest first."""

    def __init__(self) -> None:
        self._futures: dict[int, list[asyncio.Future[None]]] = {}

    def add(self, key: int) -> asyncio.Future[None]:
        future = asyncio.get_running_loop().create_future()
        self._futures.setdefault(key, []).append(future)
        return future

    def count(self, key: int) -> int:
        return len(self._futures[key])

    def resolve(self, key: int, oldest: int | None = None) -> None:
        futures = self._futures.pop(key)
        for future in futures[:oldest]:
            if not future.done():
                future.set_result(None)
        if oldest is not None:
            self._futures[key] = futures[oldest:]

    def cancel(self, key: int) -> None:
        for future in self._futures.pop(key):
            future.cancel()

    def cancel_all(self) -> None:
        for key in list(self._futures):
            self.cancel(key)
