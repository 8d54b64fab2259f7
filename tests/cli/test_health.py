import asyncio
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest

from bot import __version__
from bot.cli import health, hosting
from bot.cli.health import Health, ShardOutages
from bot.exits import ExitCode
from bot.store.engine import lease
from bot.store.engine.lease import Lease, ShardSet
from tests.cli.running import PATIENCE, failure, give_command, running, settings_for, until
from tests.postgres import free_port, postgres_url  # noqa: F401
from tests.store.relay import Relay


@pytest.fixture
def address():
    return "127.0.0.1", free_port()


async def reported(address, **expected):
    """The HTTP status and the report, once the report says that."""
    async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
        while True:
            try:
                async with session.get("http://{}:{}/healthz".format(*address)) as reply:
                    if expected.items() <= (report := await reply.json()).items():
                        return reply.status, report
            except aiohttp.ClientConnectionError:
                pass
            await asyncio.sleep(0.02)


@pytest.fixture
def clock():
    return SimpleNamespace(time=0)


@pytest.mark.parametrize(("seconds", "status"), [(59, 200), (60, 503)])
def test_a_shard_may_be_down_for_a_minute(seconds, status):
    assert Health("active", True, seconds_offline=seconds).response().status == status


def test_an_outage_counts_from_its_start_through_every_failed_attempt(clock):
    outages = ShardOutages(lambda: clock.time)
    outages.connected(0)
    outages.connected(1)
    for clock.time in (100, 130, 170):
        outages.disconnected(1)
    outages.connected(0)
    assert outages.longest([0, 1]) == 70
    outages.connected(1)
    assert outages.longest([0, 1]) == 0


def test_a_shard_that_is_yet_to_connect_is_down_only_once_its_turn_has_come(clock):
    outages = ShardOutages(lambda: clock.time)
    for shard in range(19):
        clock.time += 5
        outages.connected(shard)
    clock.time += 7
    assert outages.longest(range(20)) == 7


async def test_the_report_counts_lobbies_and_holds_nothing_more(server, address):
    async with running(server, health_address=address):
        await give_command(server, "start")
        assert await reported(address, tables=1) == (
            200,
            {
                "status": "ok",
                "role": "active",
                "tables": 1,
                "version": __version__,
                "database": "ok",
            },
        )


async def test_a_shard_that_stays_down_is_unhealthy_until_it_is_back(server, address, monkeypatch):
    back, connect = asyncio.Event(), aiohttp.ClientSession.ws_connect

    async def connect_later(*arguments, **options):
        await back.wait()
        return await connect(*arguments, **options)

    monkeypatch.setattr(health, "LONGEST_OUTAGE", 0.05)
    async with running(server, health_address=address):
        await reported(address, role="active", status="ok")
        monkeypatch.setattr(aiohttp.ClientSession, "ws_connect", connect_later)
        server.gateway.reconnect()
        assert (await reported(address, status="down"))[0] == 503
        back.set()
        assert (await reported(address, status="ok"))[0] == 200


async def test_a_database_that_is_down_is_reported_but_is_healthy(
    server,
    address,
    postgres_url,  # noqa: F811
    monkeypatch,
):
    monkeypatch.setattr(lease, "RENEW_EVERY", 0.05)
    async with (
        Relay(postgres_url) as relay,
        running(server, health_address=address, database_url=relay.url),
    ):
        relay.go_down()
        assert (await reported(address, database="down"))[0] == 200
        relay.come_back()
        await reported(address, database="ok")


async def test_a_standby_is_healthy_and_waits_for_an_address_that_is_in_use(
    server, address, caplog
):
    caplog.set_level("INFO", "bot.store.engine.lease")
    holder = await Lease.open("sqlite:///monos.db", server.world.bot_id, ShardSet())
    assert await holder.try_to_acquire()
    bot = asyncio.create_task(hosting.run(settings_for(server, health_address=address)))
    try:
        with socket.create_server(address):
            await asyncio.wait_for(until(lambda: "Waiting for another" in caplog.text), PATIENCE)
        assert (await reported(address, role="standby"))[0] == 200
        assert not server.gateway.is_connected()
    finally:
        bot.cancel()
        await asyncio.wait([bot])
        await holder.aclose()


async def test_an_address_that_another_program_has_is_a_bad_setting(server, address, monkeypatch):
    monkeypatch.setattr(health, "FREE_SECONDS", 0.01)
    with socket.create_server(address):
        error = await failure(server, health_address=address)
    assert error.code is ExitCode.SETTINGS
    assert "HEALTH_ADDRESS is in use" in str(error)


async def test_a_database_that_opens_but_takes_no_saves_is_reported(server, address, monkeypatch):
    def sql(statement):
        with closing(sqlite3.connect("monos.db", timeout=30)) as db:
            db.execute(statement)

    monkeypatch.setattr(hosting, "TRY_SAVING_EVERY", 0.05)
    refusal = "BEFORE INSERT ON monos_live_games BEGIN SELECT RAISE(ABORT, 'no'); END"
    async with running(server, health_address=address):
        await asyncio.to_thread(sql, f"CREATE TRIGGER refusal {refusal}")
        await reported(address, database="down")
        await asyncio.to_thread(sql, "DROP TRIGGER refusal")
        assert (await reported(address, database="ok"))[0] == 200
