import asyncio

import pytest

from bot.channel.budget import Budget

pytestmark = pytest.mark.virtual_time


async def turn(budget, *, urgent):
    await budget.wait(urgent=urgent)
    return asyncio.get_running_loop().time()


@pytest.mark.parametrize("share", [1, 0.2])
async def test_a_process_keeps_to_its_share_even_after_being_idle(share):
    budget = Budget(asyncio.get_running_loop().time)
    budget.set_share(share)
    await asyncio.sleep(60)
    times = await asyncio.gather(*(turn(budget, urgent=n % 2) for n in range(200)))
    assert sum(time < 60.999 for time in times) == 45 * share


async def test_an_edit_does_not_queue_behind_reactions():
    budget = Budget(asyncio.get_running_loop().time)
    reactions = asyncio.gather(*(turn(budget, urgent=False) for _ in range(200)))
    await asyncio.sleep(1)
    assert await turn(budget, urgent=True) < 1.07
    await reactions
