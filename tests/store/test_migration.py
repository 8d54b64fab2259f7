"""From the first version's tables to today's, on both databases."""

import sqlite3
from contextlib import aclosing, closing
from pathlib import Path
from shutil import copy

import pytest
from sqlalchemy import MetaData, delete, insert

from bot.database_url import SqliteFile, parse
from bot.store import Store, StoreError, check, migrations
from bot.store.engine.database import Purpose
from bot.store.engine.postgres import Postgres
from bot.store.engine.sqlite import Sqlite
from tests.store.games import ANA, BO, BOT, GUILD, OTHER_GUILD, Play


@pytest.fixture
def first_file(tmp_path):
    return copy(Path(__file__).parent / "fixtures" / "0001.db", tmp_path / "first.db")


@pytest.fixture
async def first_version(url, first_file):
    """Fills the database as the first version would have. Then writes with that one's tables."""
    address, known = parse(url), MetaData()
    with closing(sqlite3.connect(first_file)) as db:
        db.row_factory = sqlite3.Row
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for (name,) in names}
    del rows["monos_version"]

    def fill(connection):
        migrations.upgrade(connection, "0001")
        known.reflect(connection)
        for name in rows:
            connection.execute(insert(known.tables[name]), rows[name])

    async def write_again():
        def work(connection):
            for name in rows:
                connection.execute(delete(known.tables[name]))
                connection.execute(insert(known.tables[name]), rows[name])

        await database.run(work, Purpose.WRITE, timeout=60)

    database = Sqlite(address) if isinstance(address, SqliteFile) else Postgres(address)
    async with aclosing(database):
        await database.run(fill, Purpose.WRITE, connect_timeout=60, timeout=60)
        yield write_again


async def contents(store):
    return (
        await store.live_games(),
        await store.guild_ids(BOT),
        await store.stats(GUILD, ANA.id),
        await store.top(GUILD),
    )


async def test_all_that_the_first_version_stored_is_there_and_it_can_go_on_writing(
    url, first_version, first_file, open_store
):
    assert "will be upgraded" in await check(url)
    store = await open_store(url)
    games, guild_ids, _, top = upgraded = await contents(store)
    assert upgraded == await contents(await open_store(f"sqlite:///{first_file}"))
    assert (len(games), guild_ids, len(top)) == (4, {GUILD, OTHER_GUILD}, 3)
    assert await store.top(GUILD, period=range(10)) == top

    # While a deploy overlaps, the old process may write over a game that the new one has saved.
    await store.save(Play(2, ANA, BO).deal().round((ANA, 500)).round((BO, 500)).saved)
    await first_version()
    assert await store.live_games() == games
    assert await store.top(GUILD, period=range(10)) == top


async def test_an_upgrade_that_fails_halfway_leaves_the_first_version_whole(
    url, first_version, sql, open_store
):
    sql("CREATE VIEW monos_daily_sessions AS SELECT 1 AS in_the_way")
    with pytest.raises(StoreError, match="monos_daily_sessions"):
        await Store.open(url)
    assert sql("SELECT * FROM monos_version") == [("0001",)]
    sql("DROP VIEW monos_daily_sessions")
    assert len(await (await open_store(url)).live_games()) == 4
