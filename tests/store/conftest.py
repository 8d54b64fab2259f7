import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from bot.store import Store
from tests import postgres
from tests.postgres import pooled_url, postgres_url  # noqa: F401


def pytest_itemcollected(item):
    if {"postgres_url", "pooled_url"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "monos.db"


@pytest.fixture
def sqlite_url(path):
    return f"sqlite:///{path}"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def sql(url):
    """Run a statement behind the store's back, and return its rows."""

    def run(statement):
        if url.startswith("postgres"):
            return postgres.execute(url, statement)
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), timeout=30)) as db, db:
            return db.execute(statement).fetchall()

    return run


@pytest.fixture
async def open_store():
    """Like `Store.open`, but closes the store after the test."""
    opened = []

    async def open_(url):
        opened.append(await Store.open(url))
        return opened[-1]

    yield open_
    for store in opened:
        await store.close()


@pytest.fixture
async def store(url, open_store):
    return await open_store(url)


@pytest.fixture
def on_statement():
    """Call a function with the SQL and the parameters of each statement, just before it runs.

    If it returns other SQL, that runs instead.
    """
    watchers = []

    def watch(_connection, _cursor, statement, parameters, *_):
        for watcher in watchers:
            if instead := watcher(statement, parameters):
                return instead, ()
        return statement, parameters

    event.listen(Engine, "before_cursor_execute", watch, retval=True)
    yield watchers.append
    event.remove(Engine, "before_cursor_execute", watch)


@pytest.fixture
def batches(on_statement):
    """How many games each write has saved."""
    sizes = []

    def note(statement, parameters):
        if statement.startswith("INSERT INTO monos_live_games"):
            sizes.append(len(parameters) if isinstance(parameters, list) else 1)

    on_statement(note)
    return sizes
