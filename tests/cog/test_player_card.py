import asyncio
import re
from datetime import UTC, datetime

import pytest
from discord.utils import time_snowflake

from bot.simulator import Fault
from bot.store import Store, StoreError
from bot.table.state import Player
from bot.testing.screen import Screen
from tests.cog.table import ana, bo, cy
from tests.store import games


async def card_of(channel, who=ana):
    asked = await channel.command(who, "stats")
    await asyncio.sleep(2)
    return Screen(asked.reply)


async def test_with_no_game_the_card_claims_nothing(channel):
    card = await card_of(channel)
    assert "hasn't finished a game" in card.text
    assert card.alt == (
        "Ana. Games won: 0 of 0. Accuracy: –. Median slap: –. Fastest slap: –. "
        "Best daily challenge: –. Daily streak: 0 days. No slaps to chart yet."
    )


async def test_with_one_game_the_card_has_its_figures_and_no_trend(table):
    await table.round_to(bo, at=0.8)
    for _ in range(2):
        await table.flip()
        await table.click(bo, table.wrong, at=0.5)
        await table.click(cy, table.answer)
        await table.result()
    await table.play_out(ana)
    card = await card_of(table, bo)
    assert "**0 wins** in 1 game" in card.text
    assert "Games won: 0 of 1. Accuracy: 33%. Median slap: 0.80 s." in card.alt
    assert card.alt.endswith("no trend yet: 0.80 s.")


async def test_the_trend_is_the_last_thirty_games_here_oldest_first(server, channel):
    store, person = await Store.open(server.url), Player(server.person(ana), ana, "ana")
    first = time_snowflake(datetime(2025, 12, 1, tzinfo=UTC))
    for number in range(33):
        guild = server.guild if number < 32 else server.guild + 1
        where = {"guild": guild, "bot": server.world.bot_id}
        store.save(games.won(first + number, person, time=500 + 10 * number, **where))
        await store.drop(first + number)
    await store.close()
    times = (await card_of(channel)).alt.partition("last 30 games: ")[2]
    assert re.findall(r"\d\.\d\d", times) == [f"{0.5 + n / 100:.2f}" for n in range(2, 32)]


async def test_the_dailys_best_is_as_exact_as_its_result(channel):
    score = (await (await channel.daily(ana)).play_out(at=1.2345)).score
    card = await card_of(channel)
    assert card.text.splitlines() == [
        "### 🐒 Ana",
        f"📅 Best daily challenge: **{score:.3f} s** · Streak: **1 day**",
    ]
    assert f"Best daily challenge: {score:.3f} s. Daily streak: 1 day." in card.alt


async def test_one_person_gets_a_card_a_minute_and_the_text_always(channel):
    assert (await card_of(channel)).picture
    again = await card_of(channel)
    assert (again.picture, "in a minute" in again.text, "Ana" in again.text) == (None, True, True)
    assert (await card_of(channel, bo)).picture
    await asyncio.sleep(60)
    assert (await card_of(channel)).picture


@pytest.mark.parametrize("fault", [Fault(status=400, code=20009), Fault(before=20)], ids=str)
async def test_the_text_does_not_wait_for_the_picture(channel, fault):
    channel.world.fault = lambda request: fault if request.files else None
    card = await card_of(channel)
    assert (card.picture, "hasn't finished" in card.text) == (None, True)


async def test_the_text_stays_if_the_trend_cannot_be_read(channel, monkeypatch):
    async def down(*_):
        raise StoreError("The database is down.")

    monkeypatch.setattr(Store, "recent_times", down)
    card = await card_of(channel)
    assert (card.picture, "hasn't finished" in card.text) == (None, True)


async def test_a_card_asked_for_from_more_is_a_new_private_message(table):
    menu = await table.press(ana, "menu")
    asked = await table.press(ana, "command:stats", on=Screen(menu.reply).id)
    await asyncio.sleep(2)
    assert asked.private
    assert (bool(Screen(asked.reply).picture), Screen(menu.reply).picture) == (True, None)
