"""What the tests of faults have in common."""

import asyncio

from tests.cog.club import game_tasks
from tests.cog.table import bo


def refused(club):
    return [entry for entry in club.world.log if entry.status == 403]


async def assert_nothing_is_left(club):
    await asyncio.sleep(1)
    requests = len(club.world.log)
    assert (game_tasks(), await club.saved_games()) == ([], [])
    await asyncio.sleep(700)
    assert len(club.world.log) == requests


async def match_point(table):
    while len(table.screen.holdings[bo]) < 7:
        await table.round_to(bo)
    await table.flip()
