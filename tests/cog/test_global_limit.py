"""Cancelling discord.py's wait for a global rate limit would hang the host's bot for good."""

import asyncio

import pytest

from bot.cog import Monos
from bot.commands import rules
from bot.simulator import Fault
from tests.cog.table import ana, bo, cy, whispered

LIMIT = Fault(status=429, retry_after=13, is_global=True)


@pytest.fixture(autouse=True)
def counting_host(server):
    send = server.bot.http.request

    async def request(*arguments, **options):
        return await send(*arguments, **options)

    server.bot.http.request = request


def was_limited(channel):
    return any(entry.status == 429 for entry in channel.world.log)


async def assert_the_host_is_not_hung(channel):
    await asyncio.sleep(60)
    assert was_limited(channel)
    async with asyncio.timeout(5):
        await channel.server.bot.get_partial_messageable(channel.channel).send("Still here.")


@pytest.mark.parametrize("limited", ["PATCH /channels/*", "POST */messages", "PUT *", "DELETE *"])
@pytest.mark.parametrize("then", ["nothing", "stop", "unload"])
async def test_nothing_that_a_game_does_hangs_the_host(channel, limited, then):
    channel.world.fail("PATCH */@original", Fault(status=400), times=None)
    await channel.deal(ana, bo, cy)
    channel.world.fail(limited, LIMIT)
    await channel.command(ana, "table")
    async with asyncio.timeout(60):
        while not was_limited(channel):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    if then == "stop":
        await channel.command(ana, "stop")
    elif then == "unload":
        await channel.server.bot.remove_cog("Monos")
    await assert_the_host_is_not_hung(channel)


@pytest.mark.parametrize("limited", ["PATCH /channels/*", "PUT *"])
async def test_nor_does_a_check(channel, limited):
    channel.world.fail(limited, LIMIT)
    channel.user_id(ana, manager=True)
    await channel.command(ana, "check")
    await assert_the_host_is_not_hung(channel)


async def test_nor_does_giving_up_on_a_hook_that_is_waiting_for_the_limit(
    server, monkeypatch, caplog
):
    async def can_play(_, interaction):
        return await interaction.client.fetch_user(interaction.user.id)

    monkeypatch.setattr(Monos, "can_play", can_play)
    await server.bot.remove_cog("Monos")
    await server.add_cog()
    channel = server.table()
    channel.world.fail("GET /users/*", LIMIT)
    assert "couldn't check" in whispered(await channel.command(ana, "start"))
    await assert_the_host_is_not_hung(channel)
    assert "took over" in caplog.text
    caplog.clear()


async def test_nor_does_unloading_while_the_hosts_error_handler_waits(channel, monkeypatch):
    bot = channel.server.bot

    async def on_error(*_):
        await bot.get_partial_messageable(channel.channel).send("Something failed.")

    await channel.open(ana)
    monkeypatch.setattr(bot, "on_error", on_error)
    monkeypatch.setattr(rules, "lesson", lambda *_, **__: 1 / 0)
    channel.world.fail("POST /channels/*", LIMIT)
    await channel.press(bo, "rules")
    await asyncio.sleep(1)
    await bot.remove_cog("Monos")
    await assert_the_host_is_not_hung(channel)
