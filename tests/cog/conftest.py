import logging

import pytest

from tests.cog.club import Club
from tests.cog.table import ana, bo, cy


@pytest.fixture
async def club(tmp_path, caplog):
    """A server with the bot running. Any error that it logs, and the test leaves, is a failure."""
    club = Club(tmp_path)
    await club.start()
    yield club
    await club.stop()
    records = caplog.get_records("setup") + caplog.get_records("call") + caplog.records
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def channel(club):
    """A channel with no game yet."""
    return club.table()


@pytest.fixture
async def table(channel):
    """Ana, Bo and Cy, with the cards dealt."""
    return await channel.deal(ana, bo, cy)
