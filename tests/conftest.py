"""Every test runs apart from the network and from the user's own settings and data."""

import asyncio
import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.testing.clock import new_test_loop
from bot.testing.link import away_from_discord
from tests.harness import loopback
from tests.harness.process import ROOT, data_folders

pytest_plugins = ["bot.testing"]

COG_TESTS = Path(__file__).parent / "cog"
SETTINGS = (
    "DISCORD_",
    "DATABASE_URL",
    "SHARD_",
    "LOG_LEVEL",
    "MAX_TABLES",
    "MONOS_DATABASE_URL",
    "MONOS_MAX_TABLES",
    "MONOS_ANYWHERE",
    "HEALTH_ADDRESS",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
)
SLOW = (
    "/bench/",
    "/demo/",
    "/e2e/",
    "/package/",
    "chaos",
    "/cli/test_hosting",
    "/cli/test_connection",
    "test_plugin",
)
# So that no worker begins a long file when the others are nearly done.
LONGEST_FIRST = (
    "test_shards",
    "/e2e/",
    "/demo/",
    "/package/",
    "/store/",
)

loopback.install()

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "virtual_time: run on a loop where waiting takes no time")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        early = (n for n, part in enumerate(LONGEST_FIRST) if part in item.path.as_posix())
        return next(early, len(LONGEST_FIRST))

    items.sort(key=rank)
    for item in items:
        if any(part in item.nodeid.partition("::")[0] for part in SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Otherwise much of the suite's time goes on searching the imported modules for garbage.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("virtual_time") or item.path.is_relative_to(COG_TESTS):
        return {"virtual": new_test_loop}
    return {"real": asyncio.new_event_loop}


def _isolated(folder):
    with pytest.MonkeyPatch.context() as patch, away_from_discord():
        for name in [name for name in os.environ if name.upper().startswith(SETTINGS)]:
            patch.delenv(name)
        for name, value in data_folders(folder).items():
            patch.setenv(name, value)
        # The editable install provides `monos`, but child processes import `bot`.
        patch.setenv("PYTHONPATH", str(ROOT))
        # Settings are also read from ./.env.
        patch.chdir(folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(tmp_path_factory):
    """Covers the fixtures that outlive one test."""
    yield from _isolated(tmp_path_factory.mktemp("session"))


@pytest.fixture(autouse=True)
def _isolated_test(tmp_path_factory):
    yield from _isolated(tmp_path_factory.mktemp("user"))
