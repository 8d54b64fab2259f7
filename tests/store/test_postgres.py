"""PostgreSQL as hosted services hand it out: behind a pooler, with failovers, over TLS."""

import asyncio
import ssl
from contextlib import aclosing
from urllib.parse import urlsplit

import pytest
import trustme

from bot.store import StoreError, check
from bot.store.engine import queue
from bot.store.engine.database import Purpose
from bot.store.engine.opening import open_database
from tests import postgres
from tests.store.games import ANA, BO, GUILD, lobby, won
from tests.store.relay import Relay

pytestmark = pytest.mark.slow

# What services and other drivers' guides put in a pooler's URL.
POOLER_OPTIONS = "pgbouncer=true&pool_mode=transaction&statement_cache_size=0&application_name=m"


async def test_everything_works_through_a_pooler(pooled_url, open_store, caplog):
    assert "will be set up" in await check(pooled_url)
    one, other = await asyncio.gather(
        open_store(pooled_url), open_store(f"{pooled_url}?{POOLER_OPTIONS}")
    )
    for game_id, store in enumerate([one, other, one, other], 1):
        await asyncio.wait_for(store.save(won(game_id, ANA, BO)), 30)
        await asyncio.wait_for(store.drop(game_id), 30)
        assert (await store.stats(GUILD, ANA.id)).wins == game_id
    await one.forget(ANA.id, now=0)
    assert await other.stats(GUILD, ANA.id) is None
    assert caplog.text == ""


async def test_an_option_that_the_pooler_refuses_is_named(pooled_url):
    with pytest.raises(StoreError, match=r"search_path.*Take that option out"):
        await check(f"{pooled_url}?search_path=public")


async def test_a_password_that_the_pooler_refuses_is_named(pooled_url):
    with pytest.raises(StoreError, match="Check the user and the password"):
        await check(f"{pooled_url}?password=mistyped")


def make_new_connections_read_only(url, on):
    name = urlsplit(url).path.removeprefix("/")
    statement = f"ALTER DATABASE {name} SET default_transaction_read_only = {on}"
    postgres.execute(postgres.server_url(), statement)


@pytest.mark.parametrize("route", ["postgres_url", "pooled_url"])
async def test_saving_recovers_from_a_server_that_became_read_only(
    postgres_url, route, request, open_store, monkeypatch, caplog
):
    monkeypatch.setattr(queue, "FIRST_RETRY", 0.01)
    await (await open_database(postgres_url)).aclose()
    # As after a failover: the connections that exist are read-only, and new ones would not be.
    make_new_connections_read_only(postgres_url, True)
    store = await open_store(request.getfixturevalue(route))
    make_new_connections_read_only(postgres_url, False)

    await asyncio.wait_for(store.save(lobby(1)), 30)
    assert await store.live_games() == [lobby(1)]
    assert "read-only" in caplog.text


async def test_a_write_that_its_process_abandons_does_not_keep_its_locks(postgres_url):
    def setting(connection):
        return connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout").scalar()

    async with aclosing(await open_database(postgres_url)) as database:
        assert await database.run(setting, Purpose.WRITE, timeout=30) == "15s"


@pytest.fixture
def authority():
    return trustme.CA()


@pytest.fixture
def behind_tls(postgres_url, authority):
    def relay(name):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        return Relay(postgres_url, context)

    return relay


def verifying(url, authority, folder):
    authority.cert_pem.write_to_path(folder / "root.crt")
    return f"{url}?sslmode=verify-full&sslrootcert={folder / 'root.crt'}"


async def test_require_encrypts_whatever_the_certificate(behind_tls, open_store):
    async with behind_tls("elsewhere.invalid") as relay:
        await (await open_store(f"{relay.url}?sslmode=require")).save(lobby(1))
        with pytest.raises(StoreError):
            await check(f"{relay.url}?sslmode=disable")


async def test_require_refuses_a_server_without_tls():
    async def decline(reader, writer):
        await reader.read(8)
        writer.write(b"N")
        writer.close()

    async with await asyncio.start_server(decline, "127.0.0.1", 0) as server:
        url = f"postgres://ana@127.0.0.1:{server.sockets[0].getsockname()[1]}/monos"
        with pytest.raises(StoreError, match="rejected SSL"):
            await check(f"{url}?sslmode=require")


async def test_verify_full_accepts_the_right_certificate(behind_tls, authority, tmp_path):
    async with behind_tls("127.0.0.1") as relay:
        assert "will be set up" in await check(verifying(relay.url, authority, tmp_path))


@pytest.mark.parametrize(
    ("name", "is_trusted"), [("elsewhere.invalid", True), ("127.0.0.1", False)]
)
async def test_verify_full_refuses_another_name_or_issuer(
    behind_tls, authority, tmp_path, name, is_trusted
):
    async with behind_tls(name) as relay:
        with pytest.raises(StoreError, match=r"certificate verify failed.*sslrootcert"):
            await check(verifying(relay.url, authority if is_trusted else trustme.CA(), tmp_path))


async def test_the_systems_own_authorities_can_be_asked_for(behind_tls, authority, monkeypatch):
    async with behind_tls("127.0.0.1") as relay:
        url = f"{relay.url}?sslmode=verify-full&sslrootcert=system"
        with pytest.raises(StoreError, match="certificate verify failed"):
            await check(url)
        with authority.cert_pem.tempfile() as path:
            monkeypatch.setenv("SSL_CERT_FILE", path)
            assert "will be set up" in await check(url)
