"""What Discord asks of every app."""

import asyncio
from unittest import mock

import pytest

from bot.store import StoreError
from bot.store.records.daily import DailyStore
from tests.cog.table import ana, whispered


async def test_the_privacy_policy_is_linked_if_there_is_one(channel):
    assert "Privacy" not in whispered(await channel.command(ana, "forget"))
    channel.world.set_privacy_policy("https://example.invalid/policy_(en)")
    await channel.server.stop()
    await channel.server.start()
    for command in ("rules", "rules", "forget"):
        text = whispered(await channel.command(ana, command))
        assert "[Privacy policy](https://example.invalid/policy_%28en%29)" in text


@pytest.mark.parametrize(
    ("error", "words"), [(StoreError("Down."), "can't reach"), (ValueError(), "went wrong")]
)
async def test_a_deferred_command_is_answered_by_an_edit(channel, caplog, error, words):
    with mock.patch.object(DailyStore, "attempt", side_effect=error):
        command = await channel.command(ana, "daily")
        await asyncio.sleep(1)
    assert words in whispered(command)
    assert channel.server.requests("POST", "/webhooks/") == []
    caplog.clear()
