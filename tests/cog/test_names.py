"""A person's name, as it changes and as others come and go."""

import asyncio

import pytest

from tests.cog.table import ana, bo, cy, di
from tests.cog.test_records import places, said, win


async def board(channel):
    return places(await said(channel, di, "top"))


@pytest.mark.parametrize("then", ["restart", "rematch", "win"])
async def test_an_old_name_never_returns_to_the_leaderboard(server, channel, then):
    end = await win(channel, ana, bo)
    other = await server.table().deal(bo, ana)
    await other.flip()
    await other.click(ana, other.answer)
    await other.click(bo, other.answer, at=1.2)
    await other.press(bo, "leave")
    server.world.rename(server.person(bo), "Robert")
    await channel.command(bo, "top")
    if then == "restart":
        await server.stop()
        await server.start()
    elif then == "rematch":
        await channel.press(ana, "rematch", on=end.id)
    else:
        await other.play_out(ana)
    await asyncio.sleep(1)
    assert await board(channel) == ["🥇 Ana", "🍌 #2 Robert"]


@pytest.mark.parametrize("button", ["join", "add-monkey", "rules"])
async def test_any_press_brings_the_current_name(server, channel, button):
    await win(channel, ana, bo)
    await channel.open(ana, bo)
    server.world.rename(server.person(bo), "Robert")
    await channel.press(bo, button)
    await channel.until(lambda screen: "Robert" in screen.text, seconds=3)
    assert await board(channel) == ["🥇 Ana", "🍌 #2 Robert"]


async def test_namesakes_keep_their_names_as_they_come_and_go(server, channel):
    server.world.rename(server.person(ana), "Sam")
    server.world.rename(server.person(bo), "Sam")
    table = await channel.deal(ana, bo, cy)
    first, second, *_ = table.screen.holdings
    assert first == "Sam" != second

    async def names_after(who, command):
        before = table.screen.alt
        await table.command(who, command)
        return list((await table.until(lambda screen: screen.alt != before)).holdings)[:3]

    assert await names_after(ana, "leave") == ["Coco", second, cy]
    assert await names_after(ana, "start") == [first, second, cy]


async def test_a_late_comer_takes_nobodys_name(server, channel):
    await channel.open(ana)
    await channel.press(ana, "add-monkey")
    await channel.press(bo, "join")
    table = await channel.deal()
    server.world.rename(server.person(cy), bo)
    await table.command(cy, "start")
    screen = await table.until(lambda screen: "Coco" not in screen.holdings, seconds=3)
    assert list(screen.holdings)[2] == bo


async def test_a_monkey_who_minds_a_seat_takes_nobodys_name(channel):
    table = await channel.deal(ana, "Coco", cy)
    await table.command(cy, "leave")
    screen = await table.until(lambda screen: cy not in screen.holdings, seconds=3)
    assert list(screen.holdings)[:3] == [ana, "Coco", "Kiki"]
