"""The page's web server, which answers that page and nothing else."""

import asyncio
import random
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from .channel import DemoChannel
from .languages import best_language
from .tab import Tab

LONGEST_FRAME = 4096
PICTURE_LAG_SECONDS = (0.3, 1.5)

Delay = Callable[[], Awaitable[object]]

# Stated here because Windows takes them from its registry, where .js is often plain text.
_CONTENT_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def late_pictures() -> None:
    """Only a new picture is late: the page never asks again for one that a message has kept."""
    await asyncio.sleep(random.uniform(*PICTURE_LAG_SECONDS))


@asynccontextmanager
async def serving(
    channel: DemoChannel, listener: socket.socket, picture_delay: Delay | None = None
) -> AsyncIterator[str]:
    """Serve the page on a loopback socket, and give its address."""
    port = listener.getsockname()[1]
    site = _Site(channel, port, picture_delay)
    app = web.Application(middlewares=[site.guard])
    app.router.add_get("/socket", site.tab)
    app.router.add_get("/attachments/{path:.+}", site.attachment)
    app.router.add_get("/emoji/{id:[0-9]{1,20}}", site.emoji)
    app.router.add_get("/{name:[^/]*}", site.page_file)
    # An open tab never finishes its request.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://127.0.0.1:{port}/"
    finally:
        await runner.cleanup()


class _Site:
    def __init__(self, channel: DemoChannel, port: int, picture_delay: Delay | None) -> None:
        self._picture_delay = picture_delay
        self._channel = channel
        self._origins = {str(URL(f"http://{host}:{port}")) for host in ("127.0.0.1", "localhost")}
        self._files = {file.name: file for file in (files(__package__) / "page").iterdir()}
        self._files["nunito.ttf"] = files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any web page can send requests to loopback, directly or by a name that it points here.
        addressed = f"http://{request.headers.get('Host')}"
        if addressed not in self._origins or request.headers.get("Origin", addressed) != addressed:
            raise web.HTTPForbidden(text="The demo answers only its own page.")
        return await handler(request)

    async def page_file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        content_type = _CONTENT_TYPES.get(name.rpartition(".")[2])
        if name not in self._files or content_type is None:
            raise web.HTTPNotFound
        return _respond(self._files[name].read_bytes(), content_type, cache="no-cache")

    async def attachment(self, request: web.Request) -> web.Response:
        data = self._channel.world.file(request.path)
        if self._picture_delay:
            await self._picture_delay()
        return _picture(data)

    async def emoji(self, request: web.Request) -> web.Response:
        return _picture(self._channel.world.emoji_image(int(request.match_info["id"])))

    async def tab(self, request: web.Request) -> web.WebSocketResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="The demo answers only its own page.")
        connection = web.WebSocketResponse(max_msg_size=LONGEST_FRAME, compress=False)
        await connection.prepare(request)
        language = best_language(request.query.get("languages", "").split(","))
        key, as_new = request.query.get("key", ""), "new" in request.query
        if not as_new and (question := self._channel.question(key, language)):
            await connection.send_json({"question": question})
            await connection.close()
            return connection
        visitor = self._channel.enter(key, language, as_new=as_new)
        try:
            await Tab(connection, self._channel, visitor).serve()
        finally:
            self._channel.leave(visitor)
        return connection


def _picture(data: bytes | None) -> web.Response:
    if data is None:
        raise web.HTTPNotFound
    return _respond(data, "image/png", cache="private, max-age=3600")


def _respond(body: bytes, content_type: str, *, cache: str) -> web.Response:
    headers = _HEADERS | {"Content-Type": content_type, "Cache-Control": cache}
    return web.Response(body=body, headers=headers)
