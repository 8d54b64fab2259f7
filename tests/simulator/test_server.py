"""A plain discord.py client against the simulator, over real sockets."""

import asyncio
import contextlib
import io

import aiohttp
import discord
import pytest
import yarl
from discord.ext import commands

from bot.simulator import Distance, Fault, Server, World

PICTURE = b"\x89PNG\r\n\r\n--" + bytes(range(256)) * 400 + b"\r\n"


class PlainBot(commands.AutoShardedBot):
    def __init__(self, **options):
        intents = discord.Intents(guilds=True, guild_reactions=True)
        super().__init__(
            commands.when_mentioned, intents=intents, guild_ready_timeout=0.01, **options
        )
        self.reactions = asyncio.Queue()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip discord.py's five seconds between shards."""

    async def on_raw_reaction_add(self, event):
        self.reactions.put_nowait(str(event.emoji))

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()
            picture = discord.File(io.BytesIO(PICTURE), "table.png")
            await interaction.edit_original_response(attachments=[picture])


@pytest.fixture
async def server(monkeypatch):
    async with Server(World(), shards=2) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", server.api_url)
        gateway = yarl.URL(server.gateway_url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield server


@contextlib.asynccontextmanager
async def running(server, **options):
    async with asyncio.timeout(30), PlainBot(**options) as bot:
        await bot.login(server.token)
        task = asyncio.create_task(bot.connect())
        await bot.wait_until_ready()
        yield bot
    await task


async def posted(world, bot, shard=0):
    """A person, a channel and a message there, in a new server on the given one of two shards."""
    guild = world.add_guild(shard, 2)
    channel = world.add_channel(guild)
    message = await bot.get_partial_messageable(channel).send("Slap!")
    return world.add_user(guild, "Ana"), channel, message.id


async def test_a_click_is_acknowledged_and_its_picture_arrives_whole(server):
    world = server.world
    async with running(server) as bot:
        ana, channel, message = await posted(world, bot)
        edited = asyncio.Event()
        world.subscribe(lambda event: event.name == "MESSAGE_UPDATE" and edited.set())
        click = world.click(ana, channel, message, "slap")
        await edited.wait()
        url = world.messages(channel)[0]["attachments"][0]["url"]
        assert click.callback_type == 6
        assert url.startswith(server.api_url.removesuffix("api/v10"))
        assert world.file(url) == await bot.http.get_from_cdn(url) == PICTURE


async def test_a_bot_that_asks_is_given_the_recommended_shards(server):
    guilds = [server.world.add_guild(shard, 2) for shard in (0, 1)]
    async with running(server) as bot:
        assert [bot.get_guild(guild).shard_id for guild in guilds] == [0, 1]


async def test_each_client_hears_only_its_own_shard(server):
    world = server.world
    async with (
        running(server, shard_count=2, shard_ids=[0]) as even,
        running(server, shard_count=2, shard_ids=[1]) as odd,
    ):
        first, second = await posted(world, even, 0), await posted(world, odd, 1)
        for place, emoji in [(first, "🍌"), (second, "✋"), (first, "🔄")]:
            world.react(*place, emoji)
        assert await odd.reactions.get() == "✋"
        assert [await even.reactions.get(), await even.reactions.get()] == ["🍌", "🔄"]


@pytest.mark.parametrize("mishap", ["drop", "reconnect"])
async def test_a_resumed_shard_is_told_what_it_missed(server, mishap):
    async with running(server) as bot:
        place = await posted(server.world, bot)
        server.world.react(*place, "🍌")
        getattr(server.gateway, mishap)(0)
        assert not server.gateway.is_connected(0)
        assert server.gateway.is_connected(1)
        server.world.react(*place, "✋")
        assert [await bot.reactions.get(), await bot.reactions.get()] == ["🍌", "✋"]


async def test_an_invalidated_shard_loses_what_it_missed(server):
    async with running(server) as bot:
        place = await posted(server.world, bot)
        server.gateway.invalidate(0)
        server.world.react(*place, "🍌")
        await server.gateway.connected(0)
        server.world.react(*place, "✋")
        assert await bot.reactions.get() == "✋"


async def test_a_wrong_token_cannot_log_in(server):
    async with PlainBot() as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.login("wrong")


@pytest.mark.parametrize(
    ("frame", "code"), [('{"op": 2, "d": {"token": "wrong"}}', 4004), ("nonsense", 4002)]
)
async def test_the_gateway_closes_on_a_bad_frame(server, frame, code):
    async with aiohttp.ClientSession() as session, session.ws_connect(server.gateway_url) as socket:
        await socket.receive()
        await socket.send_str(frame)
        assert (await socket.receive()).data == code


async def test_a_reset_reaches_the_bot_as_a_broken_connection(server):
    async with running(server) as bot:
        server.world.fail("POST */messages", Fault(reset=True))
        with pytest.raises(aiohttp.ClientConnectionError):
            await posted(server.world, bot)


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 200), ({"Host": "elsewhere.invalid"}, 403), ({"Origin": "http://127.0.0.1"}, 403)],
)
async def test_browsers_and_foreign_names_are_refused(server, headers, status):
    headers = headers | {"Authorization": f"Bot {server.token}"}
    async with aiohttp.ClientSession(headers=headers) as session:
        assert (await session.get(f"{server.api_url}/users/@me")).status == status


async def test_a_browser_cannot_open_the_gateway(server):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(server.gateway_url, origin="http://127.0.0.1")


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=x"])
async def test_an_unreadable_body_is_a_bad_request(server, kind):
    async with aiohttp.ClientSession(headers={"Content-Type": kind}) as session:
        reply = await session.post(f"{server.api_url}/channels/1/messages", data=b"{")
        assert (reply.status, (await reply.json())["code"]) == (400, 50109)


async def test_distance_holds_over_sockets(server):
    world = server.world
    async with running(server) as bot:
        ana, channel, message = await posted(world, bot)
        world.distance = Distance(round_trip=0.1, median_delay=0.05)
        click = world.click(ana, channel, message, "slap")
        await click.wait()
    # A busy machine can only add to this.
    assert click.acknowledged_at - click.stamped_at > 0.099
