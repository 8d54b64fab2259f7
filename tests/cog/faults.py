"""What the tests of faults have in common."""

import asyncio

from tests.cog.server import game_tasks
from tests.cog.table import bo


def refused(server):
    return [entry for entry in server.world.log if entry.status == 403]


async def assert_nothing_is_left(server):
    await asyncio.sleep(1)
    requests = len(server.world.log)
    assert (game_tasks(), await server.saved_games()) == ([], [])
    await asyncio.sleep(700)
    # Tidying asks that route for the time.
    assert [entry for entry in server.world.log[requests:] if entry.path != "/gateway"] == []


async def match_point(table):
    while len(table.screen.holdings[bo]) < 7:
        await table.round_to(bo)
    await table.flip()
