"""Something gets in the way of the bot's own reactions."""

import asyncio
from dataclasses import replace

from bot.simulator import FAR, Fault
from tests.cog.table import ana, bo, cy


async def test_those_that_are_cleared_while_being_set_out_all_come_back(channel):
    channel.world.distance = FAR
    table = await channel.deal(ana, bo, cy)
    await table.until(lambda screen: len(screen.reactions) == 4)
    table.world.clear_reactions(table.channel, table.screen.id)
    assert len((await table.flip()).reactions) == 11


async def test_one_of_ours_that_a_moderator_removes_comes_back(table):
    await table.round_to(ana)
    table.world.react(table.world.bot_id, table.channel, table.screen.id, "✋")
    assert "✋" in (await table.flip()).reactions


async def test_a_bot_that_keeps_clearing_them_does_not_hold_up_the_flip(channel):
    async def keep_clearing():
        while True:
            await asyncio.sleep(2)
            table.world.clear_reactions(table.channel, table.screen.id)

    channel.world.distance = FAR
    table = await channel.deal(ana, bo, cy)
    clearing = asyncio.create_task(keep_clearing())
    assert "slap with the buttons" in (await table.flip()).text
    clearing.cancel()


async def test_after_an_outage_they_are_tried_again(channel):
    channel.fail("PUT *", Fault(status=500), times=None)
    table = await channel.deal(ana, bo, cy)
    await table.round_to(ana)
    table.world.fault = None
    await table.until(lambda screen: screen.is_paused)
    await asyncio.sleep(60)
    question = await table.flip()
    assert len(question.reactions) == 2 + len(question.cards)


async def test_waiting_behind_other_tables_is_no_reason_to_give_them_up(server):
    server.world.distance = replace(FAR, round_trip=0)
    tables = [server.table() for _ in range(9)]
    server.bot.get_cog("Monos")._Monos__runtime.delivery._api.limiter.set_share(1 / 32)
    await asyncio.gather(*(table.deal(f"Host {n}", bo, cy) for n, table in enumerate(tables)))
    await asyncio.sleep(20)
    assert not any("slap with the buttons" in table.screen.text for table in tables)
