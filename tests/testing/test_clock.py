import asyncio
import time

import aiosqlite
import pytest

from bot.testing.clock import EPOCH, StalledError, VirtualTimeLoop, now, settle


def run(coroutine, **options):
    with asyncio.Runner(loop_factory=lambda: VirtualTimeLoop(**options)) as runner:
        return runner.run(coroutine)


async def test_an_unmarked_test_keeps_the_real_loop():
    assert not isinstance(asyncio.get_running_loop(), VirtualTimeLoop)


@pytest.mark.virtual_time
async def test_a_long_sleep_ends_at_exactly_its_time():
    await asyncio.sleep(36_000)
    assert now() == EPOCH + 36_000


@pytest.mark.virtual_time
async def test_time_stands_still_while_a_thread_works():
    async with asyncio.timeout(0.001):
        await asyncio.to_thread(time.sleep, 0.1)
    assert now() == EPOCH


@pytest.mark.virtual_time
async def test_time_stands_still_while_sqlite_opens_works_and_closes():
    async with asyncio.timeout(0.001), aiosqlite.connect(":memory:") as database:
        await database.create_function("dawdle", 1, time.sleep)
        await database.execute("SELECT dawdle(0.1)")
    assert now() == EPOCH


@pytest.mark.virtual_time
async def test_a_job_for_a_closed_database_does_not_stop_time():
    async with aiosqlite.connect(":memory:") as database:
        pass
    database.stop()
    await asyncio.sleep(1)
    assert now() == EPOCH + 1


@pytest.mark.virtual_time
async def test_settling_finishes_what_needs_no_time_and_nothing_else():
    working = asyncio.create_task(asyncio.to_thread(time.sleep, 0.02))
    sleeping = asyncio.create_task(asyncio.sleep(0.001))
    await settle()
    assert (working.done(), sleeping.done(), now()) == (True, False, EPOCH)


def test_a_wait_that_nothing_can_end_fails_and_says_where():
    async def forgotten():
        await asyncio.Event().wait()

    with pytest.raises(StalledError, match=r"(?s)Nothing is left.*forgotten:\d+ > Event.wait"):
        run(forgotten())


def test_endless_polling_fails_at_the_horizon():
    async def poll():
        while True:  # noqa: ASYNC110
            await asyncio.sleep(1)

    with pytest.raises(StalledError, match="after 100 virtual seconds"):
        run(poll(), horizon=100)


def test_a_script_that_used_threads_ends_cleanly():
    assert run(asyncio.to_thread(sum, [1, 2])) == 3
