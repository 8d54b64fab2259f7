"""What an operator sees of the whole process: its output, its exit codes and its stop."""

import asyncio
import os
import signal
import socket
import sys

import pytest

from bot.exits import ExitCode
from bot.simulator import Fault, Server, World
from tests.cli.running import until
from tests.harness.process import BotProcess

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


@pytest.fixture
async def server():
    async with Server(World()) as server:
        yield server


@pytest.fixture
def foreground():
    """A job in the background ignores Ctrl+C, and its children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


async def open_a_lobby(bot, world):
    guild = world.add_guild()
    channel, ana = world.add_channel(guild), world.add_user(guild, "Ana")
    await bot.connected()
    await bot.until(until(world.commands))
    start = world.command(ana, channel, "monos start")
    await bot.until(until(lambda: world.messages(channel)))
    return start


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
async def test_the_bot_starts_and_stops_without_a_complaint(server, tmp_path, foreground, stop):
    async with BotProcess(server, tmp_path) as bot:
        await open_a_lobby(bot, server.world)
        os.kill(bot.pid, stop)
        assert await bot.wait() == ExitCode.OK
        assert f"authorize?client_id={server.world.application_id}" in bot.output
        assert not [word for word in ("WARNING", "ERROR", "Traceback") if word in bot.output]


@posix_only
async def test_sigterm_does_not_wait_for_a_discord_that_hangs(server, tmp_path):
    asked = asyncio.Event()
    server.world.fault = lambda request: asked.set() or Fault(before=600)
    async with BotProcess(server, tmp_path) as bot:
        await bot.until(asked.wait())
        assert (await bot.terminate(), "Traceback" in bot.output) == (ExitCode.OK, False)


async def test_the_fullest_log_holds_no_token(server, tmp_path):
    async with BotProcess(server, tmp_path, LOG_LEVEL="DEBUG") as bot:
        start = await open_a_lobby(bot, server.world)
        # Monos sends the lobby itself, and discord.py the reply to this.
        bo = server.world.add_user(guild := server.world.add_guild(), "Bo")
        stop = server.world.command(bo, server.world.add_channel(guild), "monos stop")
        for each in (start, stop):
            await bot.until(until(lambda each=each: f"/interactions/{each.id}/" in bot.output))
        await bot.terminate()
        assert "INTERACTION_CREATE" in bot.output
        assert start.token not in bot.output
        assert stop.token not in bot.output
        assert server.token not in bot.output


async def test_a_rejected_token_has_its_own_exit_code(server, tmp_path):
    async with BotProcess(server, tmp_path, DISCORD_TOKEN="an-old-token") as bot:
        assert await bot.wait() == ExitCode.TOKEN_REJECTED
        assert "Discord rejected DISCORD_TOKEN" in bot.output
        assert not [
            word for word in ("an-old-token", "Traceback", "Unclosed") if word in bot.output
        ]


async def test_a_database_that_is_down_is_named_even_on_an_ascii_console(server, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ana:s%40cret-word@127.0.0.1:{deaf.getsockname()[1]}/año"
        settings = {"DATABASE_URL": url, "LOG_LEVEL": "DEBUG", "PYTHONIOENCODING": "ascii"}
        async with BotProcess(server, tmp_path, **settings) as bot:
            assert await bot.wait() == ExitCode.DATABASE
            assert r"/a\xf1o" in bot.output
            assert "cret-word" not in bot.output
