"""The rebuilding of a SQLite file after someone is forgotten."""

import asyncio

import pytest
from sqlalchemy import event

from bot.store import sqlite
from tests.store.games import ANA, BO, CY, GUILD, won

ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n"


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def watch_rebuilds(store, instead="VACUUM"):
    """A queue that gets an item as each one begins."""
    begun = asyncio.Queue()

    @event.listens_for(store._database._engine.sync_engine, "before_cursor_execute", retval=True)
    def watch(_connection, _cursor, statement, parameters, *_):
        if statement != "VACUUM":
            return statement, parameters
        begun.put_nowait(None)
        return instead, parameters

    return begun


async def test_a_stop_in_a_rebuild_loses_neither_the_wins_behind_it_nor_the_rebuild(
    url, store, open_store, monkeypatch
):
    monkeypatch.setattr(sqlite, "SMALL_FILE", 0)
    await asyncio.gather(store.save(won(1, ANA, BO)), store.drop(1))
    rebuilds = watch_rebuilds(store, instead=ENDLESS)
    forgetting = asyncio.create_task(store.forget(ANA.id))
    await rebuilds.get()
    store.save(won(2, CY, BO))
    await asyncio.sleep(0)  # The writer takes that one, so the next is left in its queue.
    store.save(won(3, CY, BO))
    await store.close()
    await forgetting
    restarted = await open_store(url)
    assert (await restarted.stats(GUILD, CY.id)).wins == 2
    assert await restarted.stats(GUILD, ANA.id) is None
    rebuilds = watch_rebuilds(restarted)
    for _ in range(2):
        await restarted._tidier.tidy()
    assert rebuilds.qsize() == 1


async def test_asking_again_erases_at_once_but_leaves_the_rebuild_for_later(store):
    rebuilds = watch_rebuilds(store)
    for number in range(1, 5):
        await asyncio.gather(store.save(won(number, ANA, BO)), store.drop(number))
        await store.forget(ANA.id)
        assert await store.stats(GUILD, ANA.id) is None
    assert rebuilds.qsize() == 1
    await store.forget(BO.id)
    assert rebuilds.qsize() == 2
    await store.forget(ANA.id)
    await store._tidier.tidy()
    assert rebuilds.qsize() == 3
    await store.forget(ANA.id)
    assert rebuilds.qsize() == 4


async def test_a_large_file_is_not_rebuilt_for_someone_who_had_no_records(store, monkeypatch):
    monkeypatch.setattr(sqlite, "SMALL_FILE", 0)
    rebuilds = watch_rebuilds(store)
    await store.forget(ANA.id)
    assert rebuilds.empty()
