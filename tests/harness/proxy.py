"""A web proxy on loopback, which notes what passes through it."""

import asyncio
import base64
from contextlib import closing, suppress
from urllib.parse import unquote, urlsplit

from tests.postgres import free_port


class Proxy:
    """It refuses connections until it is entered, as a network that is not yet up does."""

    def __init__(self, login=None):
        self.heard = ""
        """The start of every request, with its escapes undone."""
        self._port = free_port()
        self._login = base64.b64encode(login.encode()) if login else b""
        self._tasks = set()

    def url(self, login=None):
        return f"http://{login + '@' if login else ''}127.0.0.1:{self._port}"

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with closing(writer), suppress(OSError, EOFError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            if self._login not in head:
                writer.write(b"HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n")
                return
            target = head.split()[1].decode()
            address = urlsplit(target if "//" in target else f"//{target}")
            there_reader, there = await asyncio.open_connection(address.hostname, address.port)
            with closing(there):
                if head.startswith(b"CONNECT"):
                    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    self._pass_on(head, there)
                await asyncio.gather(self._pipe(reader, there), self._pipe(there_reader, writer))

    async def _pipe(self, reader, writer):
        with closing(writer):
            while data := await reader.read(1 << 16):
                self._pass_on(data, writer)

    def _pass_on(self, data, writer):
        self.heard += unquote(data[:300].decode("latin-1"))
        writer.write(data)
