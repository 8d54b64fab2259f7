"""A fresh PostgreSQL database for a test: `from tests.postgres import postgres_url`."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
import pytest

SETTING = "MONOS_TEST_POSTGRES"


@pytest.fixture
def postgres_url():
    with fresh_database(server_url()) as url:
        yield url


def server_url():
    """A superuser's URL. Without one the test is skipped, except in CI, where it fails."""
    url = os.environ.get(SETTING)
    if not url:
        reason = f"Set {SETTING} to a superuser's URL on loopback to test with PostgreSQL."
        if os.environ.get("CI"):
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    if urlsplit(url).hostname not in ("127.0.0.1", "::1", "localhost"):
        pytest.fail(f"{SETTING} must be on loopback.", pytrace=False)
    return url


@contextmanager
def fresh_database(server):
    name = f"monos_test_{uuid4().hex}"
    execute(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def execute(url, statement):
    """Returns the rows. It has a loop of its own, so it works whatever loop the test is on."""

    async def run():
        connection = await asyncpg.connect(url, timeout=30)
        try:
            return [tuple(row) for row in await connection.fetch(statement)]
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()
