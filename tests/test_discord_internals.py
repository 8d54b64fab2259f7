"""Each undocumented part of discord.py that Monos uses is still there, and still means the same."""

import asyncio

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from bot import discord_internals as internals
from bot.simulator import World
from bot.testing import clock
from bot.testing.link import Link

USER = {"id": "1", "username": "Monos", "discriminator": "0", "avatar": None}


@pytest.fixture
async def stand_in():
    """A logged-in client, and the requests that have reached its stand-in for Discord since."""
    requests = []

    async def answer(request):
        requests.append(request)
        if request.path == "/gateway":
            return await (socket := web.WebSocketResponse()).prepare(request) and socket
        return web.json_response(USER, status=200 if request.method == "GET" else 502)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(app) as server:
        api, gateway = server.make_url("/api"), server.make_url("/gateway")
        with internals.redirected(URL("http://127.0.0.1:0"), URL("ws://127.0.0.1:0")):
            async with discord.Client(intents=discord.Intents.none()) as client:
                internals.redirect(api, gateway)
                assert (internals.api_url(), internals.gateway_url()) == (str(api), gateway)
                await client.http.static_login("secret")
                assert requests.pop().path == "/api/users/@me"
                yield client, requests


@pytest.mark.parametrize(("as_bot", "authorization"), [(True, "Bot secret"), (False, None)])
async def test_a_request_is_sent_once_and_says_who_it_is_from(stand_in, as_bot, authorization):
    client, requests = stand_in
    async with internals.request_once(client, "PATCH", "/x", None, None, as_bot=as_bot) as response:
        assert response.status == 502
    (request,) = requests
    assert (request.path, request.headers.get("Authorization")) == ("/api/x", authorization)
    assert request.headers["User-Agent"].startswith("DiscordBot (")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # discord.py still takes a BasicAuth.
async def test_a_request_goes_through_the_hosts_proxy(stand_in):
    client, requests = stand_in
    client.http.proxy = str(URL(internals.api_url()).origin())
    client.http.proxy_auth = aiohttp.BasicAuth("host", "password")
    async with internals.request_once(client, "PATCH", "/x", None, None, as_bot=True):
        assert requests[0].headers["Proxy-Authorization"] == client.http.proxy_auth.encode()


async def test_the_gateway_can_have_a_proxy_of_its_own(stand_in):
    client, requests = stand_in
    client.http.proxy = "http://127.0.0.1:0"
    internals.set_gateway_proxy(client, None)
    await (await client.http.ws_connect(str(internals.gateway_url()))).close()
    assert (requests[0].path, client.http.proxy) == ("/gateway", "http://127.0.0.1:0")


@pytest.mark.virtual_time
@pytest.mark.parametrize("kind", [discord.Client, discord.AutoShardedClient])
async def test_any_clients_socket_is_found_and_answers_a_ping(kind):
    client = kind(intents=discord.Intents.none())
    async with Link(World(clock.now), client):
        socket = internals.GatewaySocket.of(client, 0)
        before = socket.last_frame
        await socket.ping()
        await asyncio.sleep(1)
        assert socket.last_frame not in (before, None)
        assert socket.session.sequence == 1
    assert socket.last_frame is None


async def test_closing_the_session_stops_all_requests(stand_in):
    client, _ = stand_in
    await internals.close_session(client)
    with pytest.raises(RuntimeError, match="closed"):
        await client.fetch_user(1)


@pytest.mark.virtual_time
async def test_a_replaced_parser_gets_its_events_and_leaving_ends_every_task():
    client, seen = discord.Client(intents=discord.Intents(guilds=True)), []
    world = World(clock.now)
    internals.parsers_of(client)["GUILD_CREATE"] = seen.append
    async with Link(world, client):
        guild = world.add_guild()
        await asyncio.sleep(1)
    assert int(seen[-1]["id"]) == guild
    assert asyncio.all_tasks() == {asyncio.current_task()}
