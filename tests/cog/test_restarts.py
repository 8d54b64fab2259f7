import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.channel.one_game import live_table
from bot.simulator import Fault
from bot.store import Store
from bot.table.machine import step
from tests.cog.faults import assert_nothing_is_left, match_point, refused
from tests.cog.server import game_tasks
from tests.cog.table import ana, bo, cy, di


@pytest.fixture(params=["kill", "stop"])
def restart(request, server):
    async def restart():
        await getattr(server, request.param)()
        assert game_tasks() == []
        await server.start()
        await asyncio.sleep(1)

    return restart


async def test_a_lobby_comes_back_in_the_same_message(channel, restart):
    await channel.open(ana, bo)
    before = channel.screen
    await restart()
    assert (channel.screen.id, channel.screen.text) == (before.id, before.text)
    await channel.press(cy, "join")
    await channel.until(lambda screen: cy in screen.text)


async def test_a_game_comes_back_paused_with_its_cards_letters_and_turn(table, restart):
    before = await table.round_to(bo)
    await restart()
    after = table.screen
    assert (after.id, after.alt, after.is_paused) == (before.id, before.alt, True)
    assert (await table.play_out(bo)).champion == bo


async def test_the_round_that_was_open_is_void(table, restart):
    before = await table.flip()
    await table.click(bo, table.answer)
    await restart()
    after = table.screen
    assert ("void" in after.text, after.holdings) == (True, before.holdings)
    assert after.facts["Pile"] == before.facts["Pile"]


async def test_a_lobby_whose_id_was_never_learnt_is_found_rather_than_posted_twice(
    channel, restart
):
    channel.world.fail("POST */callback", Fault(after=5))
    await channel.command(ana, "start")
    await restart()
    await channel.press(bo, "join")
    await channel.until(lambda screen: bo in screen.text)
    assert len(channel.messages) == 1


async def test_a_win_that_was_saved_but_not_yet_shown_is_shown_and_recorded_once(table, restart):
    await match_point(table)
    await table.click(bo, table.answer)
    table.world.fail("PATCH *", Fault(reset=True))
    await asyncio.sleep(0.7)
    await restart()
    assert table.screen.champion == bo
    assert "**1 win** in 1 game" in (await table.command(bo, "stats")).text
    assert await table.server.saved_games() == []


async def test_one_unreadable_game_does_not_stop_the_others(server):
    broken, sound = [await server.table().deal(ana, bo, cy) for _ in range(2)]
    await server.stop()
    with closing(sqlite3.connect(server.database)) as database, database:
        first = "SELECT min(game_id) FROM monos_live_games"
        database.execute(f"UPDATE monos_live_games SET state = '{{' WHERE game_id = ({first})")
    await server.start()
    assert (await sound.play_out(bo)).champion == bo
    await broken.open(di)


async def test_a_store_that_never_answers_delays_each_frame_by_half_a_second(table, monkeypatch):
    monkeypatch.setattr(Store, "save", lambda *_: asyncio.Future())
    await table.flip()
    await table.click(bo, table.answer, at=1.0)
    await table.wait_until(2.05)
    assert table.screen.in_round
    await table.wait_until(2.15)
    assert table.screen.winner == bo
    assert (await table.play_out(bo)).champion == bo


async def test_games_resumed_together_stay_within_the_global_rate_limit(server):
    server.max_tables = 100
    await server.stop()
    await server.start()
    tables = [server.table() for _ in range(80)]
    for number, table in enumerate(tables):
        server.world.command(server.person(f"Host {number}"), table.channel, "monos start")
    await asyncio.sleep(1)
    await server.kill()
    server.world.limits.per_second, since = 50, len(server.world.log)
    await server.start()
    await asyncio.sleep(3)
    assert len(server.requests("PATCH", since=since)) == 80
    assert server.world.limits.global_refusals == 0


async def test_reactions_that_were_cleared_while_the_bot_was_down_come_back(table):
    before = (await table.flip()).reactions
    await table.server.kill()
    table.world.clear_reactions(table.channel, table.screen.id, "🔄")
    since = len(table.world.log)
    await table.server.start()
    await table.until(lambda screen: sorted(screen.reactions) == sorted(before))
    assert len(table.server.requests("PUT", "/reactions/", since=since)) == 1


async def test_a_slow_flip_is_timed_rightly_before_any_click_has_linked_the_clocks(table, restart):
    await restart()
    await asyncio.sleep(3)
    table.world.fail("PATCH *", Fault(before=5))
    await table.react(ana, "flip")
    await table.until(lambda screen: screen.in_round)
    await table.react(bo, table.answer, at=1.0)
    assert "✓ Bo ≈1.00 s" in (await table.result()).text


async def test_someone_who_was_told_in_a_round_that_they_had_left_stays_gone(table, restart):
    await table.flip()
    await table.command(bo, "leave")
    await restart()
    assert (bo in table.screen.holdings, table.screen.is_paused) == (False, True)


async def test_someone_who_was_promised_a_seat_in_a_round_gets_it(channel, restart):
    table = await channel.deal(ana, bo)
    await table.flip()
    await table.command(di, "start")
    await restart()
    assert di in table.screen.holdings


async def test_stopping_saves_what_no_frame_had_shown_yet(table):
    await table.flip()
    await table.click(bo, table.wrong)
    await table.server.stop()
    (saved,) = await table.server.saved_games()
    assert len(saved.table.phase.slaps) == 1


@pytest.mark.parametrize(
    ("request_", "fault"),
    [
        ("POST */messages", Fault(after=5)),
        ("POST */messages", Fault(before=5, status=500)),
        ("DELETE *", Fault(before=5, status=500)),
    ],
    ids=["posted", "not posted", "not deleted"],
)
async def test_a_repost_that_was_cut_short_leaves_one_table(table, restart, request_, fault):
    table.world.fail(request_, fault)
    await table.command(ana, "table")
    await asyncio.sleep(2)
    await restart()
    await asyncio.sleep(5)
    assert len(table.messages) == 1
    assert (await table.round_to(bo)).winner == bo


async def test_a_game_that_cannot_be_resumed_does_not_stop_those_after_it(
    server, monkeypatch, caplog
):
    broken, sound = [await server.table().deal(ana, bo, cy) for _ in range(2)]
    await server.stop()
    failures = [ZeroDivisionError()]

    def step_that_fails_once(*arguments):
        if failures:
            raise failures.pop()
        return step(*arguments)

    monkeypatch.setattr(live_table, "step", step_that_fails_once)
    await server.start()
    assert (await sound.round_to(bo)).winner == bo
    assert ("banana skin" in broken.screen.text, "not be resumed" in caplog.text) == (True, True)
    caplog.clear()


async def test_of_two_saved_games_in_one_channel_only_the_later_goes_on(table):
    (earlier,) = await table.server.saved_games()
    await table.command(ana, "stop")
    await asyncio.sleep(2)
    await table.open(di)
    await table.server.stop()
    store = await Store.open(table.server.url)
    await store.save(earlier)
    await store.close()
    await table.server.start()
    await asyncio.sleep(5)
    assert [(s.is_over, s.in_lobby) for s in table.messages] == [(True, False), (False, True)]


async def test_a_thread_that_was_locked_while_the_bot_was_away_ends_its_game(server):
    table = server.table(server.world.add_thread(server.world.add_channel(server.guild)))
    await table.deal(ana, bo, cy)
    await server.stop()
    server.world.lock_thread(table.channel)
    server.world.archive_thread(table.channel)
    await server.start()
    await assert_nothing_is_left(server)
    assert len(refused(server)) == 1


@pytest.mark.parametrize("asked", ["press", "command"])
async def test_an_answer_that_is_being_retried_at_a_stop_leaves_no_traceback(table, asked, caplog):
    table.world.fail("POST */callback", Fault(status=500), times=None)
    user = table.server.person(ana)
    if asked == "press":
        table.world.click(user, table.channel, table.screen.id, "monos:flip")
    else:
        table.world.command(user, table.channel, "monos leave")
    await asyncio.sleep(0.1)
    await table.server.stop()
    await asyncio.sleep(30)
    assert "Session is closed" not in caplog.text
    assert [task for task in asyncio.all_tasks() if task is not asyncio.current_task()] == []
