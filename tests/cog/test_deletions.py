"""The table, or its channel, is deleted."""

import asyncio

import pytest

from bot.simulator import Fault
from tests.cog.faults import assert_nothing_is_left, refused
from tests.cog.table import ana, bo, cy, whispered


@pytest.mark.parametrize("in_a_purge", [False, True])
async def test_a_deleted_table_is_posted_again_with_the_same_cards(table, in_a_purge):
    old = await table.round_to(bo)
    if in_a_purge:
        table.world.purge(table.channel)
    else:
        table.world.delete_message(table.channel, old.id)
    new = await table.until(lambda screen: screen.id != old.id)
    assert (new.alt, new.text) == (old.alt, old.text)
    assert (await table.play_out(bo)).champion == bo


async def test_a_table_deleted_in_a_round_voids_the_round(table):
    old = await table.flip()
    table.world.delete_message(table.channel, old.id)
    new = await table.until(lambda screen: screen.id != old.id)
    assert ("void" in new.text, new.holdings) == (True, old.holdings)


async def test_a_deletion_that_the_gateway_never_reports_is_found_by_the_next_edit(table):
    old = await table.flip()
    await table.click(bo, table.answer)
    table.server.gateway.delay(300, event="MESSAGE_DELETE")
    table.world.delete_message(table.channel, old.id)
    assert (await table.until(lambda screen: screen.id != old.id)).winner == bo


@pytest.mark.parametrize(("gap", "survives"), [(5, False), (31, True)])
async def test_three_deletions_in_a_minute_end_the_game(channel, gap, survives):
    await channel.open(ana)
    for _ in range(3):
        channel.world.delete_message(channel.channel, channel.screen.id)
        await asyncio.sleep(gap)
    (screen,) = channel.messages
    assert screen.in_lobby == len(await channel.server.saved_games()) == survives
    assert ("kept being deleted" in screen.text) != survives


@pytest.mark.parametrize("how", ["channel", "parent", "locked thread", "server"])
async def test_a_game_with_nowhere_to_be_leaves_no_task_row_or_retry(server, how):
    parent = server.world.add_channel(server.guild)
    table = server.table(parent if how == "channel" else server.world.add_thread(parent))
    await table.deal(ana, bo, cy)
    await table.flip()
    server.world.fail("PATCH *", Fault(reset=True), times=None)
    await table.click(bo, table.answer)
    await asyncio.sleep(2)
    if how == "locked thread":
        server.world.lock_thread(table.channel)
    elif how == "server":
        server.world.remove_bot(server.guild)
    else:
        server.world.delete_channel(parent)
    await assert_nothing_is_left(server)


async def test_a_deleted_channel_that_the_gateway_never_reports_is_found_by_the_next_edit(table):
    await table.flip()
    table.server.gateway.delay(5000, event="CHANNEL_DELETE")
    table.world.delete_channel(table.channel)
    await asyncio.sleep(25)
    await assert_nothing_is_left(table.server)


async def test_a_deleted_table_that_may_not_be_posted_again_ends_the_game(table):
    table.world.deny(table.channel, "send_messages")
    assert "Send Messages" in whispered(await table.command(ana, "table"))
    table.world.delete_message(table.channel, table.screen.id)
    await asyncio.sleep(35)
    assert refused(table.server) == []
    await assert_nothing_is_left(table.server)


async def test_a_deleted_table_waits_a_little_for_the_permission_to_post_it(table):
    table.world.deny(table.channel, "send_messages")
    table.world.delete_message(table.channel, table.screen.id)
    await asyncio.sleep(20)
    table.world.allow(table.channel, "send_messages")
    assert (await table.round_to(bo)).winner == bo


async def test_a_replaced_table_is_deleted_though_that_is_rate_limited_for_long(table):
    table.world.fail("DELETE *", Fault(status=429, retry_after=40))
    await table.command(ana, "table")
    await asyncio.sleep(45)
    assert len(table.messages) == 1
