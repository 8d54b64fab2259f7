"""The fault is ours."""

import asyncio
import logging

import pytest

from bot import render
from bot.channel import ChannelGame
from bot.channel.one_game import live_table
from bot.commands import rules
from bot.simulator import Fault
from tests.cog.table import ana, bo, di, whispered


@pytest.mark.parametrize(
    "broken", [(render, "draw"), (live_table, "step")], ids=["drawing", "rules"]
)
async def test_a_crash_is_logged_once_told_and_frees_only_its_own_channel(
    table, monkeypatch, caplog, broken
):
    other = table.server.table()
    await other.open(di)
    await table.flip()
    await table.click(bo, table.answer)
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        await table.until(lambda screen: "slipped on a banana" in screen.text)
        await asyncio.sleep(5)
    assert len([record for record in caplog.records if record.levelno >= logging.ERROR]) == 1
    caplog.clear()
    assert len(await table.server.saved_games()) == 1
    await table.open(ana)
    await other.press(di, "deal")
    await other.until(lambda screen: screen.awaits_flip)


async def test_a_command_or_press_that_fails_is_answered_even_after_its_acknowledgement(
    channel, monkeypatch, caplog
):
    await channel.open(ana)
    monkeypatch.setattr(rules, "lesson", lambda *_, **__: 1 / 0)
    for asked in (await channel.command(ana, "rules"), await channel.press(bo, "rules")):
        assert "something went wrong" in whispered(asked)
    assert len(caplog.records) == 2
    caplog.clear()


@pytest.mark.parametrize("fault", [None, Fault(status=503), Fault(before=30)], ids=str)
async def test_a_slap_that_fails_after_its_silent_acknowledgement_gets_an_apology(
    table, monkeypatch, caplog, fault
):
    await table.flip()
    monkeypatch.setattr(ChannelGame, "offer_token", lambda *_: 1 / 0)
    if fault:
        table.world.fail("POST /webhooks/*", fault)
    slap = await table.click(bo, table.answer)
    await asyncio.sleep(8)
    assert "something went wrong" in whispered(slap)
    caplog.clear()
