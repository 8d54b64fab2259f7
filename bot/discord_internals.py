"""Every use of discord.py's undocumented parts, each for something that has no public way.

They are why its version is bounded. `tests/test_discord_internals.py` fails when one is gone.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

Parser = Callable[[Any], None]


def request_once(
    client: discord.Client,
    method: str,
    path: str,
    body: bytes | None,
    content_type: str | None,
    *,
    as_bot: bool,
) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
    """One request on the client's own session and proxy, with none of its retries or waits."""
    http = client.http
    headers = {"User-Agent": http.user_agent}
    if content_type:
        headers["Content-Type"] = content_type
    if as_bot:
        headers["Authorization"] = f"Bot {http.token}"
    session: aiohttp.ClientSession = vars(http)["_HTTPClient__session"]
    proxy: dict[str, Any] = {"proxy": http.proxy, "proxy_auth": http.proxy_auth}
    return session.request(method, Route.BASE + path, data=body, headers=headers, **proxy)


def api_url() -> str:
    return Route.BASE


def redirect(
    client: discord.Client, api: URL, gateway: URL, connector: aiohttp.BaseConnector
) -> None:
    """Use these two addresses in place of Discord's, in the whole process."""
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = str(api), gateway
    client.http.connector = connector
    connect = client.http.ws_connect

    # A proxy passes on Discord's own address in READY, and a resume would go straight there.
    async def connect_here(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        return await connect(str(gateway.with_query(URL(url).query)), compress=compress)

    client.http.ws_connect = connect_here  # type: ignore[method-assign]


def parsers_of(client: discord.Client) -> dict[str, Parser]:
    """What turns each kind of gateway event into objects. An entry may be replaced."""
    return client._connection.parsers


async def close_session(client: discord.Client) -> None:
    """For when `client.close` has hung."""
    await client.http.close()


# The rest is for the test kit.


@contextmanager
def redirected(api: URL, gateway: URL) -> Iterator[None]:
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = str(api), gateway
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before


def log_in_through(client: discord.Client, new_session: Callable[[], object]) -> None:
    """Have `client.login` use a stand-in for its aiohttp session."""
    http = client.http

    async def static_login(token: str) -> Any:
        vars(http)["_HTTPClient__session"] = new_session()
        http._global_over = asyncio.Event()
        http._global_over.set()
        http.token = token
        return await http.request(Route("GET", "/users/@me"))

    http.static_login = static_login  # type: ignore[method-assign]


def stop_waiting_for_servers(client: discord.Client) -> None:
    """Closed just after READY, discord.py leaves that wait running."""
    state = client._connection
    for task in (state._ready_task, *getattr(state, "_ready_tasks", {}).values()):
        if task:
            task.cancel()
