import asyncio

import pytest

from bot.delivery.api import REQUESTS_PER_SECOND
from bot.delivery.rate_limiter import RateLimiter

pytestmark = pytest.mark.virtual_time


async def turn(limiter, *, urgent):
    await limiter.wait(urgent=urgent)
    return asyncio.get_running_loop().time()


@pytest.mark.parametrize("share", [1, 0.2])
async def test_a_process_keeps_to_its_share_even_after_being_idle(share):
    limiter = RateLimiter(asyncio.get_running_loop().time, REQUESTS_PER_SECOND)
    limiter.set_share(share)
    await asyncio.sleep(60)
    times = await asyncio.gather(*(turn(limiter, urgent=n % 2) for n in range(200)))
    assert sum(time < 60.999 for time in times) == 45 * share


async def test_an_edit_does_not_queue_behind_reactions():
    limiter = RateLimiter(asyncio.get_running_loop().time, REQUESTS_PER_SECOND)
    reactions = asyncio.gather(*(turn(limiter, urgent=False) for _ in range(200)))
    await asyncio.sleep(1)
    assert await turn(limiter, urgent=True) < 1.07
    await reactions
