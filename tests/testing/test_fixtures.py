"""The fixtures with their own default bot."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.testing import FAR, Fault


async def test_the_earlier_click_wins(monos_table):
    await monos_table.flip()
    await monos_table.click("Bo", monos_table.answer, at=0.90, arrives=0.95)
    await monos_table.click("Ana", monos_table.answer, at=0.85, arrives=1.20)
    assert (await monos_table.result()).winner == "Ana"


async def test_a_game_is_played_by_reactions_far_away(monos_channel):
    monos_channel.world.distance = replace(FAR, round_trip=0.05)
    await monos_channel.deal("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
    assert (await monos_channel.play_out("Ed", by_reaction=True)).champion == "Ed"


@pytest.mark.parametrize("kill", [False, True])
async def test_a_restart_brings_the_game_back_paused(monos_table, kill):
    before = await monos_table.round_to("Bo")
    await monos_table.restart(kill=kill)
    assert (monos_table.screen.is_paused, monos_table.screen.alt) == (True, before.alt)
    assert (await monos_table.round_to("Cy")).winner == "Cy"


async def test_a_kill_loses_what_a_clean_stop_would_still_write(monos_channel):
    server = monos_channel.server
    cog = server.bot.get_cog("Monos")
    unload = cog.cog_unload

    async def unload_and_write():
        await unload()
        with closing(sqlite3.connect(server.database)) as database:
            database.execute("PRAGMA user_version = 7")

    cog.cog_unload = unload_and_write
    await server.kill()
    with closing(sqlite3.connect(server.database)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (0,)


async def test_a_wait_that_fails_says_for_what_and_shows_the_table(monos_table):
    with pytest.raises(AssertionError) as failure:
        await monos_table.until(lambda screen: screen.champion == "Bo", seconds=5)
    assert "Waited 5 s for" in str(failure.value)
    assert 'screen.champion == "Bo"' in str(failure.value)
    assert monos_table.screen.alt in str(failure.value)

    await monos_table.flip()
    monos_table.fail("*", Fault(status=503), times=None)
    with pytest.raises(AssertionError, match=r"(?s)for the round's result.*Grey monkey"):
        await monos_table.result()


async def test_an_empty_channel_says_that_it_has_no_table(monos_channel):
    with pytest.raises(AssertionError, match="no table"):
        await monos_channel.press("Ana", "join")


async def test_the_daily_challenge_is_played_and_a_wrong_slap_costs_five_seconds(monos_channel):
    daily = await monos_channel.daily("Ana")
    assert (await daily.play_out(at=1.5, wrong=[3])).score == pytest.approx(20, abs=0.011)
