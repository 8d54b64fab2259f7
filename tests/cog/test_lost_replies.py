"""A request took effect, or may yet, but the bot was not told."""

import asyncio

import pytest

from bot.simulator import FAR, Fault
from tests.cog.faults import match_point
from tests.cog.table import ana, bo, cy

LOST = {
    "500": Fault(status=500, applied=True),
    "reset": Fault(reset=True, applied=True),
    "slow reply": Fault(after=11),
}


@pytest.mark.parametrize("fault", LOST)
async def test_a_flip_that_showed_is_timed_from_then(table, fault):
    table.world.distance = FAR
    await table.round_to(bo)
    await asyncio.sleep(1)
    table.fail("PATCH *", LOST[fault])
    answer = (await table.flip()).answer
    await table.click(ana, answer, at=0.85)
    await table.click(cy, answer, at=1.2)
    assert "✓ Ana 0.85 s" in (await table.result()).text


async def test_the_last_frame_is_not_posted_twice(table):
    await match_point(table)
    await table.command(ana, "table")
    table.fail("POST */messages", LOST["500"])
    await table.click(bo, table.answer)
    await asyncio.sleep(30)
    assert [screen.champion for screen in table.messages] == [bo]


async def test_a_table_is_not_posted_twice_where_the_history_cannot_be_read(channel):
    channel.world.deny(channel.channel, "read_message_history")
    table = await channel.deal(ana, bo, cy)
    table.fail("POST */messages", LOST["500"])
    await table.command(ana, "table")
    await asyncio.sleep(5)
    assert (await table.round_to(bo)).winner == bo
    assert len(table.messages) == 1


async def test_several_old_frames_that_land_on_an_open_round_void_it(table):
    await table.round_to(ana)
    await table.flip()
    await table.click(bo, table.answer)
    table.fail("PATCH *", Fault(before=27), times=3)
    await table.result()
    await table.flip()
    await table.until(lambda screen: "void" in screen.text, seconds=15)


async def test_rematch_works_on_a_reposted_last_frame_while_an_edit_still_hangs(table):
    await match_point(table)
    await table.click(bo, table.answer)
    old = table.screen.id

    def fault(request):
        if request.method == "PATCH" and table.screen.id == old:
            return (
                Fault(before=280, status=504) if "@original" in request.path else Fault(status=503)
            )
        return None

    table.world.fault = fault
    await table.until(lambda screen: screen.champion)
    await asyncio.sleep(5)
    await table.press(ana, "rematch")
    assert table.screen.in_lobby
