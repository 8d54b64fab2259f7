import sqlite3
from contextlib import closing

import pytest

from bot.store import Store
from tests import postgres
from tests.postgres import pooled_url, postgres_url  # noqa: F401


@pytest.fixture
def path(tmp_path):
    return tmp_path / "monos.db"


@pytest.fixture
def sqlite_url(path):
    return f"sqlite:///{path}"


@pytest.fixture(params=["sqlite", "postgres"])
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
