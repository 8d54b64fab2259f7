"""The gateway drops, or the host's clock is wrong."""

import asyncio

import pytest

from bot.simulator import Fault
from bot.testing import clock
from tests.cog.table import ana, bo, cy


@pytest.mark.parametrize("how", ["drop", "reconnect", "invalidate"])
async def test_a_gateway_drop_voids_the_round_and_play_goes_on_by_itself(table, how):
    before = await table.flip()
    getattr(table.server.gateway, how)(seconds=30)
    await table.click(bo, table.answer)
    void = await table.result()
    assert ("void" in void.text, void.holdings) == (True, before.holdings)
    await table.wait_until(29)
    assert table.screen.awaits_flip
    await table.until(lambda screen: screen.in_round, seconds=200)
    await table.click(cy, table.answer)
    assert "📸 ✓ Cy 1.00 s\n" in (await table.result()).text


@pytest.mark.parametrize("error", [3600, -3600])
async def test_the_hosts_wall_clock_changes_no_verdict(table, monkeypatch, error):
    await table.flip()
    await table.react(bo, table.answer, at=0.9)
    monkeypatch.setattr("time.time", lambda: clock.now() + error)
    await table.click(ana, table.answer, at=0.85, arrives=1.2)
    assert "✓ Ana 0.85 s · ✓ Bo ≈0.90 s" in (await table.result()).text


async def test_a_table_can_be_posted_again_after_a_long_outage(table):
    await table.round_to(bo)
    table.server.gateway.drop(seconds=700)
    await asyncio.sleep(699)
    await table.server.gateway.connected()
    table.world.fail("POST */messages", Fault(before=0.2))
    await table.command(ana, "table")
    await asyncio.sleep(2)
    assert (await table.round_to(bo)).winner == bo


async def test_a_press_shows_that_a_server_is_back_though_the_gateway_never_said_so(table):
    await table.round_to(ana)
    table.world.begin_outage(table.server.guild)
    await asyncio.sleep(10)
    table.server.gateway.delay(5000, event="GUILD_CREATE")
    table.world.end_outage(table.server.guild)
    assert (await table.round_to(bo)).winner == bo
