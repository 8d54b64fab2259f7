import asyncio
import re

import pytest

from bot.delivery import RateLimiter
from bot.simulator import Fault
from tests.cog.table import ana, bo, cy, di
from tests.cog.test_records import forget


def recap_of(screen):
    return screen.pictures[1]["description"]


def removals(table):
    return table.server.requests("DELETE", "/reactions/")


async def test_a_won_game_ends_on_its_recap_and_keeps_its_last_result(table):
    await table.round_to(cy, at=0.61)
    end = await table.play_out(bo)
    assert recap_of(end).startswith("Bo wins! Fastest slap: Cy, 0.61 s.")
    assert "Bo, 8 cards, 1 win; " in recap_of(end)
    assert (list(end.holdings), len(end.holdings[bo])) == ([ana, bo, cy, "Centre"], 8)
    assert (end.winner, end.champion) == (bo, bo)
    assert "⚡ Fastest slap: **Cy**, 0.61 s" in end.text
    assert "daily challenge" in end.text


async def test_a_stopped_game_has_no_recap(table):
    await table.round_to(bo)
    await table.command(ana, "stop")
    end = await table.until(lambda screen: screen.is_over)
    assert recap_of(end).startswith("The cards on the table")


async def test_the_race_is_whole_after_a_kill(table):
    held = [len((await table.round_to(bo, at=0.5)).holdings[bo]) for _ in range(2)]
    await table.restart(kill=True)
    recap = recap_of(await table.play_out(bo))
    assert "Fastest slap: Bo, 0.50 s" in recap
    assert held == [4, 5]
    assert "rounds 1, 2, 3, 4, 5: Bo 4 5 6 7 8;" in recap


async def test_the_recap_has_a_text_form(table):
    table.world.fault = lambda request: Fault(status=400, code=20009) if request.files else None
    end = await table.play_out(bo)
    assert end.pictures == []
    assert "Never missed: **Bo**, 5 of 5" in end.text
    assert re.search(r"Cards after rounds .+: Bo 4 5 6 7 8;", end.text)


async def test_the_recap_shows_nobody_who_has_been_forgotten(channel):
    table = await channel.deal(ana, bo, "Zedekiah")
    await table.round_to("Zedekiah", at=0.5)
    await forget(table, "Zedekiah")
    end = await table.play_out(bo)
    assert "Zedekiah" not in repr(end.message)
    assert "Fastest slap: Bo, 1.00 s" in recap_of(end)


async def test_the_bots_own_reactions_come_off_one_request_each_and_peoples_stay(table):
    await table.round_to(bo, by_reaction=True)
    await table.play_out(bo)
    await asyncio.sleep(20)
    assert [(each["count"], each["me"]) for each in table.screen.message["reactions"]] == [
        (1, False)
    ] * 2
    added = table.server.requests("PUT", "/reactions/")
    assert sorted(each.path for each in removals(table)) == sorted(each.path for each in added)
    assert {each.status for each in removals(table)} == {204}


@pytest.mark.parametrize("fault", [Fault(status=403, code=50013), Fault(status=404, code=10008)])
async def test_one_refusal_ends_the_tidying(table, fault):
    table.world.fail("DELETE */reactions/*", fault, times=None)
    await table.play_out(bo)
    await asyncio.sleep(90)
    assert len(removals(table)) == 1


async def test_tidying_waits_for_a_quiet_moment_and_not_for_ever(table, monkeypatch):
    monkeypatch.setattr(RateLimiter, "until_idle", lambda _: asyncio.sleep(61))
    await table.play_out(bo)
    await asyncio.sleep(200)
    assert removals(table) == []


async def test_a_limiter_is_idle_only_when_nobody_waits():
    now = asyncio.get_running_loop().time
    limiter, began = RateLimiter(now, per_second=1), now()
    waiting = asyncio.gather(*(limiter.wait(urgent=n % 2 == 0) for n in range(5)))
    await asyncio.sleep(0.1)
    await limiter.until_idle()
    assert now() - began == pytest.approx(4)
    await waiting


async def test_a_rematch_dealt_at_once_still_gets_all_its_reactions(table):
    await table.play_out(bo)
    await table.press(ana, "rematch")
    await table.until(lambda screen: screen.in_lobby)
    await table.press(di, "join")
    await table.deal()
    screen = await table.flip()
    assert len(screen.reactions) == len(screen.cards) + 2
