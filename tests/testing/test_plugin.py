"""The plugin in a project that has no settings for pytest."""

import subprocess
import sys

from tests.harness.process import scrubbed_environment

CONFTEST = """
from bot.testing import Fault

pytest_plugins = ["bot.testing"]
"""
TESTS = """
import asyncio
import os
import time

import discord
import pytest


def patchable():
    return (
        discord.http.Route.BASE,
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY,
        discord.ext.commands.Bot.add_cog,
        discord.utils.utcnow,
        os.getenv("MONOS_DATABASE_URL"),
    )


ORIGINAL = patchable()


async def test_unmarked(monos_table):
    assert all(now != before for now, before in zip(patchable(), ORIGINAL))
    assert (await monos_table.round_to("Bo")).winner == "Bo"


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.parametrize("who", ["Ana"])
async def test_marked_for_a_shared_loop(monos_channel, who):
    assert (await monos_channel.open(who)).in_lobby


@pytest.mark.asyncio
async def test_another():
    assert asyncio.get_running_loop().time() == pytest.approx(time.monotonic(), abs=60)
    assert patchable() == ORIGINAL
"""


def test_its_tests_need_no_mark_and_the_others_are_left_alone(tmp_path):
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_theirs.py").write_text(TESTS)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "asyncio"],
        cwd=tmp_path,
        env=scrubbed_environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert "3 passed" in run.stdout, run.stdout + run.stderr
    assert "cannot be rewritten; bot" not in run.stdout
