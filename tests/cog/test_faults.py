"""Discord misbehaves, or people take things away."""

import asyncio
import logging
from itertools import pairwise

import pytest

import render
from bot.channel import live
from bot.commands import play
from bot.demo.simulator import Fault
from tests.cog.club import game_tasks
from tests.cog.table import ana, bo, cy, di, whispered
from tests.harness import clock

TROUBLES = {
    "429": Fault(status=429, retry_after=3),
    "global 429": Fault(status=429, retry_after=12, is_global=True),
    "500": Fault(status=500),
    "503": Fault(status=503),
    "reset": Fault(reset=True),
    "reset after taking effect": Fault(reset=True, applied=True),
    "hang": Fault(before=25),
    "hang after taking effect": Fault(after=25),
}
each_trouble = pytest.mark.parametrize("fault", TROUBLES.values(), ids=TROUBLES)


def refused(club):
    return [entry for entry in club.world.log if entry.status == 403]


async def assert_nothing_is_left(club):
    await asyncio.sleep(1)
    requests = len(club.world.log)
    assert (game_tasks(), await club.saved_games()) == ([], [])
    await asyncio.sleep(700)
    assert len(club.world.log) == requests


@pytest.mark.parametrize("in_a_purge", [False, True])
async def test_a_deleted_table_is_posted_again_with_the_same_cards(table, in_a_purge):
    old = await table.round_to(bo)
    if in_a_purge:
        table.world.purge(table.channel)
    else:
        table.world.delete_message(table.channel, old.id)
    new = await table.until(lambda screen: screen.id != old.id)
    assert (new.alt, new.text) == (old.alt, old.text)
    assert (await table.play_out(bo)).champion == bo


async def test_a_table_deleted_in_a_round_voids_the_round(table):
    old = await table.flip()
    table.world.delete_message(table.channel, old.id)
    new = await table.until(lambda screen: screen.id != old.id)
    assert ("void" in new.text, new.holdings) == (True, old.holdings)


async def test_a_deletion_that_the_gateway_never_reports_is_found_by_the_next_edit(table):
    old = await table.flip()
    await table.click(bo, table.answer)
    table.club.gateway.delay(300, event="MESSAGE_DELETE")
    table.world.delete_message(table.channel, old.id)
    assert (await table.until(lambda screen: screen.id != old.id)).winner == bo


@pytest.mark.parametrize(("gap", "survives"), [(5, False), (31, True)])
async def test_three_deletions_in_a_minute_end_the_game(channel, gap, survives):
    await channel.open(ana)
    for _ in range(3):
        channel.world.delete_message(channel.channel, channel.screen.id)
        await asyncio.sleep(gap)
    assert len(channel.messages) == len(await channel.club.saved_games()) == survives


@pytest.mark.parametrize("how", ["channel", "parent", "locked thread", "server"])
async def test_a_game_with_nowhere_to_be_leaves_no_task_row_or_retry(club, how):
    parent = club.world.add_channel(club.guild)
    table = club.table(parent if how == "channel" else club.world.add_thread(parent))
    await table.deal(ana, bo, cy)
    await table.flip()
    club.world.fail("PATCH *", Fault(reset=True), times=None)
    await table.click(bo, table.answer)
    await asyncio.sleep(2)
    if how == "locked thread":
        club.world.lock_thread(table.channel)
    elif how == "server":
        club.world.remove_bot(club.guild)
    else:
        club.world.delete_channel(parent)
    await assert_nothing_is_left(club)


async def test_a_deleted_channel_that_the_gateway_never_reports_is_found_by_the_next_edit(table):
    await table.flip()
    table.club.gateway.delay(5000, event="CHANNEL_DELETE")
    table.world.delete_channel(table.channel)
    await asyncio.sleep(25)
    await assert_nothing_is_left(table.club)


PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}


@pytest.mark.parametrize("permission", PERMISSIONS)
async def test_a_permission_missing_at_the_start_is_named_and_the_game_is_played(
    channel, permission
):
    channel.world.deny(channel.channel, permission)
    await channel.open(ana, bo, cy)
    assert PERMISSIONS[permission] in channel.screen.text
    await channel.press(ana, "deal")
    assert (await channel.play_out(bo)).champion == bo
    assert refused(channel.club) == []


@pytest.mark.parametrize("permission", PERMISSIONS)
async def test_a_permission_taken_away_in_play_is_named_and_play_goes_on(table, permission):
    await table.flip()
    await table.click(bo, table.answer)
    table.world.deny(table.channel, permission)
    await table.result()
    await table.press(ana, "join")
    await table.until(lambda screen: PERMISSIONS[permission] in screen.text)
    assert (await table.play_out(bo)).champion == bo
    assert len(refused(table.club)) <= 2


async def test_the_picture_comes_back_with_its_permission(channel):
    channel.world.deny(channel.channel, "attach_files")
    table = await channel.deal(ana, bo, cy)
    assert (table.screen.picture, len(table.screen.cards)) == (None, 9)
    table.world.allow(table.channel, "attach_files")
    assert (await table.flip()).picture


async def test_a_403_on_everything_is_never_retried_in_a_loop_and_the_channel_is_freed(table):
    await table.flip()
    table.world.fail("P[AU]T* *", Fault(status=403, code=50013), times=None)
    await table.click(bo, table.answer)
    await asyncio.sleep(620)
    assert len(refused(table.club)) <= 4
    await assert_nothing_is_left(table.club)


async def test_a_deleted_table_that_may_not_be_posted_again_ends_the_game(table):
    table.world.deny(table.channel, "send_messages")
    assert "Send Messages" in whispered(await table.command(ana, "table"))
    table.world.delete_message(table.channel, table.screen.id)
    await asyncio.sleep(10)
    assert len(refused(table.club)) == 1
    await assert_nothing_is_left(table.club)


@each_trouble
async def test_no_result_is_lost_and_the_next_flip_waits_for_it(table, fault):
    await table.flip()
    await table.click(bo, table.answer)
    table.world.fail("PATCH *", fault, times=3)
    result = await table.result()
    assert (result.winner, len(result.holdings[bo])) == (bo, 4)
    await asyncio.sleep(60)
    await table.until(lambda screen: screen.is_paused)
    assert len((await table.round_to(bo)).holdings[bo]) == 5


@each_trouble
@pytest.mark.parametrize("request_", ["POST */callback", "POST */messages", "PUT *", "DELETE *"])
async def test_trouble_with_any_other_request_leaves_one_table_that_plays_on(
    channel, request_, fault
):
    channel.world.fail(request_, fault)
    await channel.deal(ana, bo, cy)
    first = channel.screen.id
    await channel.command(ana, "table")
    await channel.until(lambda screen: screen.id != first)
    await asyncio.sleep(28)
    assert (await channel.round_to(bo)).winner == bo
    assert len([screen for screen in channel.messages if screen.id != first]) == 1


async def test_a_result_is_tried_again_with_back_off(table):
    await table.flip()
    await table.click(bo, table.answer)
    since = len(table.world.log)
    table.world.fail("PATCH *", Fault(reset=True), times=6)
    await table.result()
    times = [entry.time for entry in table.club.requests("PATCH", since=since)]
    assert [round(later - earlier) for earlier, later in pairwise(times)] == [1, 2, 4, 8, 16, 16]


async def test_a_failed_flip_gets_one_try_at_once_on_the_channel_route(table):
    await table.round_to(ana)
    table.world.fail("PATCH */@original", Fault(reset=True))
    await table.flip()
    failed, retried = table.club.requests("PATCH")[-2:]
    assert retried.path.startswith("/channels/")
    assert retried.time - failed.time < 0.05
    await table.click(bo, table.answer)
    assert (await table.result()).winner == bo


@pytest.mark.parametrize("fault", [Fault(reset=True), Fault(before=2.5)], ids=["twice", "late"])
async def test_a_flip_that_fails_twice_or_shows_over_two_seconds_late_is_void(table, fault):
    before = await table.round_to(ana)
    table.world.fail("PATCH *", fault, times=2)
    await table.press(before.flipper, "flip")
    after = await table.until(lambda screen: "void" in screen.text)
    assert after.holdings == before.holdings
    assert after.flipper != before.flipper


async def test_no_monkey_slaps_before_the_question_shows(channel):
    table = await channel.deal(ana, monkeys="hard")
    await table.round_to(ana)
    table.world.fail("PATCH *", Fault(before=1.9))
    await table.flip()
    await table.click(ana, table.answer, at=1.4)
    assert (await table.result()).winner == ana


async def test_an_old_frame_that_lands_on_top_of_the_last_one_is_drawn_over(table):
    table.world.fail("PATCH *", Fault(before=100))
    await table.press(table.screen.flipper, "flip")
    await asyncio.sleep(15)
    await table.command(ana, "stop")
    await asyncio.sleep(120)
    assert "was stopped" in table.screen.text
    await assert_nothing_is_left(table.club)


async def test_a_slap_counts_though_its_acknowledgement_comes_too_late(table):
    await table.flip()
    late = await table.click(bo, table.answer, at=1.0, arrives=4.5)
    assert not late.acknowledged
    assert (await table.result()).winner == bo
    assert not table.club.requests("PATCH", late.token)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_dropped(table, status, code):
    await table.flip()
    slap = await table.click(bo, table.answer)
    table.world.fail(f"PATCH *{slap.token}*", Fault(status=status, code=code), times=None)
    assert (await table.result()).winner == bo
    await table.until(lambda screen: screen.in_round)
    assert len(table.club.requests("PATCH", slap.token)) == 1


async def test_after_a_400_on_a_token_the_table_stays_on_the_channel_route(table):
    table.world.fail("PATCH */@original", Fault(status=400, code=50035))
    since = len(table.world.log)
    assert (await table.play_out(bo)).champion == bo
    assert len(table.club.requests("PATCH", "@original", since=since)) == 1


async def test_a_game_by_reactions_outlives_its_tokens_by_hours(table):
    started = clock.now()
    while clock.now() - started < 2 * 3600:
        await table.until(lambda screen: screen.is_paused)
        await asyncio.sleep(550)
        await table.react(ana, "flip")
        await table.until(lambda screen: screen.in_round)
        await table.result()
        await table.until(lambda screen: screen.is_paused)
    await table.react(ana, "flip")
    await table.until(lambda screen: screen.in_round)
    await table.react(bo, table.answer, at=1.5)
    assert "Bo ≈1.50 s" in (await table.result()).text
    assert {entry.status for entry in table.club.requests("PATCH")} == {200}


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_table_that_can_no_longer_be_edited_is_posted_again(table, code):
    old = await table.flip()
    await table.click(bo, table.answer)
    table.world.fail("PATCH *", Fault(status=400, code=code))
    assert (await table.until(lambda screen: screen.id != old.id)).winner == bo


async def test_text_that_automod_blocks_is_sent_again_without_names(table):
    await table.flip()
    await table.click(bo, table.answer)
    table.world.fail("PATCH *", Fault(status=400, code=200000))
    result = await table.result()
    assert list(result.holdings) == ["Player 1", "Player 2", "Player 3", "Centre"]
    assert result.winner == "Player 2"


async def test_a_picture_that_is_blocked_gives_way_to_text(table):
    await table.flip()
    await table.click(bo, table.answer)
    table.world.fail("PATCH *", Fault(status=400, code=20009))
    result = await table.result()
    assert (result.picture, len(result.holdings[bo])) == (None, 4)


@pytest.mark.parametrize("how", ["drop", "reconnect", "invalidate"])
async def test_a_gateway_drop_voids_the_round_and_play_goes_on_by_itself(table, how):
    before = await table.flip()
    getattr(table.club.gateway, how)(seconds=30)
    await table.click(bo, table.answer)
    void = await table.result()
    assert ("void" in void.text, void.holdings) == (True, before.holdings)
    await table.wait_until(29)
    assert table.screen.awaits_flip
    await table.until(lambda screen: screen.in_round, seconds=200)
    await table.click(cy, table.answer)
    assert "📸 ✓ Cy 1.00 s\n" in (await table.result()).text


@pytest.mark.parametrize("error", [3600, -3600])
async def test_the_hosts_wall_clock_changes_no_verdict(table, monkeypatch, error):
    await table.flip()
    await table.react(bo, table.answer, at=0.9)
    monkeypatch.setattr("time.time", lambda: clock.now() + error)
    await table.click(ana, table.answer, at=0.85, arrives=1.2)
    assert "✓ Ana 0.85 s · ✓ Bo ≈0.90 s" in (await table.result()).text


@pytest.mark.parametrize("broken", [(render, "draw"), (live, "step")], ids=["drawing", "rules"])
async def test_a_crash_is_logged_once_told_and_frees_only_its_own_channel(
    table, monkeypatch, caplog, broken
):
    other = table.club.table()
    await other.open(di)
    await table.flip()
    await table.click(bo, table.answer)
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        await table.until(lambda screen: "slipped on a banana" in screen.text)
        await asyncio.sleep(5)
    assert len([record for record in caplog.records if record.levelno >= logging.ERROR]) == 1
    caplog.clear()
    assert len(await table.club.saved_games()) == 1
    await table.open(ana)
    await other.press(di, "deal")
    await other.until(lambda screen: screen.awaits_flip)


async def test_a_command_or_press_that_fails_is_answered_even_after_its_acknowledgement(
    channel, monkeypatch, caplog
):
    await channel.open(ana)
    monkeypatch.setattr(play, "lesson", lambda *_, **__: 1 / 0)
    for asked in (await channel.command(ana, "rules"), await channel.press(ana, "rules")):
        assert "something went wrong" in whispered(asked)
    assert len(caplog.records) == 2
    caplog.clear()
