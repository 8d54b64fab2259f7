"""The load generator keeps its pace with a sound bot, and notices an unsound one."""

from dataclasses import replace
from statistics import median

import pytest

from bot.simulator import FAR, NEAR, Fault
from bot.table import referee
from tests.bench import crowd
from tests.cog.server import CogServer

pytestmark = pytest.mark.virtual_time


@pytest.fixture
async def world(tmp_path):
    server = CogServer(tmp_path)
    server.world.limits.per_second, server.world.limits.per_route = 50, True
    await server.start()
    yield server.world
    await server.stop()


async def play(world, **options):
    return await crowd.play(crowd.seat(world, 1, **options), crowd.Timetable(120))


@pytest.mark.parametrize("reactions", [False, True])
async def test_finished_games_are_replaced_and_the_pace_holds(world, reactions):
    tally = await play(world, reactions=reactions)
    assert tally.games > 1
    assert (tally.rounds_due, tally.rounds_in_time, tally.edits) == (30, 30, 60)
    assert (tally.wrong, tally.stuck, tally.without_reactions) == ([], [], 0)
    assert max(map(abs, tally.result_delays)) < 0.01


@pytest.mark.parametrize("distance", [NEAR, FAR])
async def test_a_referee_who_goes_by_arrival_is_found_out(world, monkeypatch, distance):
    world.distance = distance
    by_stamp = referee._time

    def by_arrival(slaps, opening):
        return by_stamp([replace(slap, stamp=None) for slap in slaps], opening)

    monkeypatch.setattr(referee, "_time", by_arrival)
    tally = await play(world)
    assert len(tally.wrong) >= tally.overtaken > 0


async def test_slow_edits_show_in_the_pace_and_in_the_results_delay(world):
    world.fail("PATCH *", Fault(before=1), times=None)
    tally = await play(world)
    assert tally.rounds_in_time < 0.95 * tally.rounds_due
    assert min(tally.result_delays) == pytest.approx(1, abs=0.01)


async def test_a_table_that_stops_changing_is_stuck(world):
    for requests in ("PATCH *", "POST /webhooks/*", "POST /channels/*"):
        world.fail(requests, Fault(status=503), times=None)
    assert len((await play(world)).stuck) == 1


@pytest.mark.parametrize("reactions", [False, True])
async def test_far_away_slaps_are_judged_by_when_they_reach_the_bot(world, reactions):
    world.distance = replace(FAR, p99_delay=1.2)
    tally = await play(world, reactions=reactions)
    assert tally.late_slaps > 0
    assert (tally.wrong, tally.stuck, tally.voids) == ([], [], 0)


async def test_a_flip_counts_the_strip_and_a_round_counts_the_board_too(world):
    tally = await play(world)
    assert 10_000 < min(tally.flip_bytes) <= max(tally.flip_bytes) <= 20_000
    assert 60_000 < median(tally.round_bytes) <= 110_000
