"""A fresh PostgreSQL database for a test: `from tests.postgres import postgres_url`."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
import pytest

SETTING = "MONOS_TEST_POSTGRES"
# Each transaction gets a connection that has been wiped, so that no session state works by luck.
_POOLER = """
[databases]
* = host={server.hostname} port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_reset_query_always = 1
log_connections = 0
log_disconnections = 0
"""


@pytest.fixture
def postgres_url():
    with fresh_database(server_url()) as url:
        yield url


@pytest.fixture
def pooled_url(postgres_url):
    with pooler(postgres_url) as url:
        yield url


def server_url():
    """A superuser's URL."""
    url = os.environ.get(SETTING)
    if not url:
        _go_without(f"Set {SETTING} to a superuser's URL on loopback to test with PostgreSQL.")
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


@contextmanager
def pooler(url):
    """PgBouncer in transaction mode before that database. Yields the URL that goes through it."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        _go_without("Install PgBouncer to test through it.")
    server, port = urlsplit(url), free_port()
    # As root it must become another user, who cannot enter pytest's folders.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        settings = _POOLER.format(server=server, server_port=server.port or 5432, port=port)
        (folder / "ini").write_text(settings)
        if user:
            shutil.chown(folder, "nobody")
        command = [program, *user, "ini"]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr), "PgBouncer stopped"
                yield at_port(url, port)
            finally:
                process.kill()


def at_port(url, port):
    """The same user and database, at another port on loopback."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{login}{at}127.0.0.1:{port}").geturl()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _go_without(reason):
    """Skip the test, except in CI, where it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
