import psutil
import pytest

from bot.simulator import Server, World
from tests.harness.process import BotProcess


async def test_a_bot_that_cannot_start_fails_the_wait_and_shows_its_output(tmp_path):
    async with Server(World()) as server:
        with pytest.raises(ChildProcessError, match="code 2") as failure:
            async with BotProcess(server, tmp_path, DISCORD_TOKEN="") as bot:
                await bot.connected()
    assert "DISCORD_TOKEN" in failure.value.__notes__[0]


async def test_a_bot_left_running_is_killed_and_reaped(tmp_path):
    async with Server(World()) as server, BotProcess(server, tmp_path) as bot:
        assert psutil.pid_exists(bot.pid)
    assert bot.returncode
    assert not psutil.pid_exists(bot.pid)
