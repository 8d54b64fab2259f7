import asyncio
from dataclasses import replace
from statistics import quantiles

import pytest

from bot.simulator import FAR, Distance, Fault, Upload, World
from bot.testing.clock import now
from tests.simulator.test_world import PostedTable, frame

pytestmark = pytest.mark.virtual_time


@pytest.fixture
async def room():
    room = await PostedTable().open()
    room.world.distance = replace(FAR, drift_ppm=0)
    return room


async def timed(awaitable):
    start = now()
    await awaitable
    return round(now() - start, 3)


def upload(room, size):
    path = f"{room.messages}/{room.table}"
    return room.call("PATCH", path, frame(), [Upload("table.png", bytes(size))])


async def test_a_request_takes_a_round_trip_and_lands_half_way(room):
    click = room.click()
    assert await timed(room.answer(click)) == 0.150
    assert now() - click.acknowledged_at == pytest.approx(0.075, abs=1e-6)


async def test_an_upload_also_takes_its_own_time_and_that_of_its_bytes(room):
    room.world.log = []
    assert await timed(upload(room, 250_000)) == 0.150 + 0.300 + 1
    assert [entry.uploaded for entry in room.world.log] == [250_000]


async def test_uploads_share_the_link_and_a_small_one_is_not_stuck_behind_a_large_one(room):
    large, small = await asyncio.gather(timed(upload(room, 500_000)), timed(upload(room, 25_000)))
    assert large == 2.55
    assert 0.45 + 0.2 <= small < 0.45 + 0.25


@pytest.mark.parametrize(("patience", "edits"), [(0.5, 0), (1.5, 1)])
async def test_a_cancelled_request_lands_only_if_it_had_been_sent(room, patience, edits):
    room.world.fail("PATCH *", Fault(before=5))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(upload(room, 250_000), patience)
    await asyncio.sleep(10)
    assert len(room.events) == edits


async def test_gateway_delays_have_their_median_and_their_tail(room):
    percentiles = quantiles((room.world.gateway_delay() for _ in range(20_000)), n=100)
    assert [percentiles[49], percentiles[98]] == pytest.approx([0.060, 0.350], rel=0.05)


async def test_the_hosts_clock_gains_on_discords_and_never_jumps():
    world = World(now, Distance(drift_ppm=20))
    await asyncio.sleep(50_000)
    assert now() - world.now() == pytest.approx(1)
    world.distance = Distance()
    await asyncio.sleep(50_000)
    assert now() - world.now() == pytest.approx(1)
