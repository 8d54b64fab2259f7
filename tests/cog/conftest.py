import logging

import pytest

from bot.testing import clock
from tests.cog.server import CogServer
from tests.cog.table import ana, bo, cy


@pytest.fixture
def standalone():
    return False


@pytest.fixture
async def server(tmp_path, caplog, standalone):
    """A server with the bot running. Any error that it logs, and the test leaves, is a failure."""
    server = CogServer(tmp_path, standalone=standalone)
    await server.start()
    yield server
    await server.stop()
    records = caplog.get_records("setup") + caplog.get_records("call") + caplog.records
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def channel(server):
    """A channel with no game yet."""
    return server.table()


@pytest.fixture
async def table(channel):
    """Ana, Bo and Cy, with the cards dealt."""
    return await channel.deal(ana, bo, cy)


@pytest.fixture
def skip_to(monkeypatch):
    """Put Discord's clock on to so many seconds after the first midnight."""
    midnight = clock.EPOCH + 24 * 60 * 60
    return lambda after: monkeypatch.setattr(
        clock, "EPOCH", clock.EPOCH + midnight + after - clock.now()
    )
