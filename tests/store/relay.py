"""Stands between the store and PostgreSQL on loopback, and fails on request."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._state = "up"
        self._writers, self._tasks = [], []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        login, at, _ = self._target.netloc.rpartition("@")
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target._replace(netloc=f"{login}{at}127.0.0.1:{port}").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.go_down()
        await asyncio.gather(*self._tasks)

    def go_down(self):
        self._state = "down"
        for writer in self._writers:
            writer.transport.abort()

    def hang(self):
        """Connections stay open, but nothing gets through."""
        self._state = "hung"

    def come_back(self):
        self._state = "up"

    async def _serve(self, reader, writer):
        self._tasks.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection(
            self._target.hostname, self._target.port or 5432
        )
        self._writers += [writer, far_writer]
        await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while self._state != "down" and (data := await reader.read(65536)):
                if self._state == "up":
                    writer.write(data)
        writer.transport.abort()
