"""People are answered while the cog stops, starts or is reloaded."""

import asyncio
from unittest import mock

import pytest

from bot.store.engine.database import Database
from tests.cog.table import ana, bo


@pytest.fixture
def slow_database():
    run = Database.run

    async def slowly(*arguments, **options):
        await asyncio.sleep(0.7)
        return await run(*arguments, **options)

    return mock.patch.object(Database, "run", slowly)


async def pester(table, job):
    """Commands and presses, for as long as the job runs and the bot is connected."""
    sent, running = [table.send_command(bo, "daily")], asyncio.create_task(job)
    while not running.done() and table.server.gateway.is_connected():
        sent += [table.send_command(ana, "stats"), table.send_press(bo, "slap:pile")]
        await asyncio.sleep(0.11)
    await running
    return sent


async def test_everyone_is_answered_around_a_reload(table, slow_database):
    async def reload():
        await table.server.bot.remove_cog("Monos")
        await table.server.add_cog()

    with slow_database:
        sent = await pester(table, reload())
    await asyncio.sleep(3)
    assert [each for each in sent if not each.acknowledged or each.is_loading] == []
    assert sum("restarting" in each.text for each in sent) > 10
    assert (await table.round_to(bo)).winner == bo


@pytest.mark.parametrize("standalone", [True])
async def test_everyone_is_answered_around_a_stop(table, slow_database):
    with slow_database:
        sent = await pester(table, table.server.bot.close())
    assert [each for each in sent if not each.acknowledged or each.is_loading] == []
    assert "restarting" in sent[0].text
    assert len(sent) > 10
