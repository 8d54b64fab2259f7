import pytest

from bot.simulator import Server, World


@pytest.fixture
async def server():
    async with Server(World(), shards=3) as server:
        server.world.log = []
        yield server
