"""What a host can read, and what it is told."""

import asyncio
from dataclasses import astuple
from datetime import date
from unittest import mock

import pytest

from bot.cog import RecordsError
from bot.store import StoreError
from bot.store.engine.database import Database
from tests.cog.table import ana, bo, cy, di

EVENTS = ("game_start", "game_end", "game_abandoned", "daily_end")


@pytest.fixture
def records(server):
    return server.bot.get_cog("Monos").records


@pytest.fixture
def told(server):
    """Each event's name and argument, through any restart."""
    events, add_cog = [], server.add_cog

    def listen():
        for name in EVENTS:

            async def note(news, name=name):
                events.append((name, news))

            server.bot.add_listener(note, f"on_monos_{name}")

    async def listen_and_add_cog():
        listen()
        await add_cog()

    listen()
    server.add_cog = listen_and_add_cog
    return events


def database_down():
    return mock.patch.object(Database, "run", side_effect=StoreError("The database is down."))


async def test_a_listener_reads_the_game_that_has_just_ended(server, table, records):
    read = []

    @server.bot.listen()
    async def on_monos_game_end(result):
        read.append(await records.player(result.guild_id, result.winner_id))
        read.extend([await records.top(result.guild_id, board) for board in ("all", "month")])

    await table.round_to(ana)
    await table.play_out(bo, at=0.8)
    player, *boards = read
    assert (player.games, player.wins, player.accuracy, player.fastest) == (1, 1, 1, 0.8)
    expected = [(1, table.user_id(bo), 1), (2, table.user_id(ana), 0)]
    for rows in boards:
        assert [(row.place, row.user_id, row.score) for row in rows][:2] == expected
    assert len(await records.top(server.guild, limit=1)) == 1


async def test_a_person_can_be_forgotten(server, table, records):
    await table.play_out(bo)
    assert await records.forget(table.user_id(bo)) is True
    assert await records.player(server.guild, table.user_id(bo)) is None


async def test_every_failure_is_the_one_public_error(server, records):
    calls = (lambda: records.player(1, 2), lambda: records.top(1), lambda: records.forget(2))
    with database_down():
        for call in calls:
            with pytest.raises(RecordsError, match="down"):
                await call()
    await server.bot.remove_cog("Monos")
    with pytest.raises(RecordsError, match="not loaded"):
        await records.top(1)


@pytest.mark.parametrize("arguments", [{"board": "week"}, {"limit": 0}])
async def test_a_bad_argument_is_named(records, arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        await records.top(1, **arguments)


async def test_a_game_starts_once_and_ends_once_though_the_bot_is_killed(told, channel):
    table = await channel.deal(ana, bo)
    await table.server.kill()
    await table.server.start()
    await table.play_out(bo)
    (first, start), (second, end) = told
    assert (first, second) == ("game_start", "game_end")
    people = (table.user_id(ana), table.user_id(bo))
    assert astuple(start) == (end.game_id, table.server.guild, table.channel, people)


async def test_only_a_dealt_game_is_abandoned_and_those_who_left_are_listed(told, channel):
    await channel.open(di)
    await channel.command(di, "stop")
    table = await channel.deal(ana, cy)
    for who in (ana, cy):
        await table.command(who, "leave")
    (_, start), (name, abandoned) = told
    assert (name, astuple(abandoned)) == ("game_abandoned", (*astuple(start), "deserted"))


async def test_a_daily_is_told_of_once_it_is_saved_even_after_an_outage(told, channel, records):
    daily = await channel.daily(ana)
    await daily.go()
    for _ in range(9):
        await daily.slap(daily.screen.answer)
    await asyncio.sleep(1)
    with database_down():
        await daily.press(f"slap:{daily.screen.answer}")
        await asyncio.sleep(20)
    assert told == []
    await asyncio.sleep(10)
    ((name, result),) = told
    guild, user, score = channel.server.guild, channel.user_id(ana), pytest.approx(10, abs=0.02)
    assert (name, *astuple(result)) == (
        "daily_end",
        guild,
        user,
        date(2026, 1, 1),
        score,
        1,
        channel.channel,
    )
    (row,) = await records.top(guild, "daily")
    player = await records.player(guild, user)
    assert (row.score, player.daily_best, player.games) == (result.score, result.score, 0)
