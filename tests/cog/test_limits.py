"""Whatever one person can repeat has a limit."""

import asyncio

import pytest

from bot.simulator import FAR, Fault
from bot.testing.daily import DailyPlayer
from bot.testing.screen import Screen
from tests.cog.table import ana, bo, di, ed, was_silent, whispered


async def test_spectators_move_the_table_once_a_minute_and_rounds_are_played(table):
    async def pester():
        while True:
            answers.extend([whispered(await table.command(who, "table")) for who in (di, ed)])
            await asyncio.sleep(3)

    answers = []
    pestering = asyncio.create_task(pester())
    await asyncio.sleep(1)
    for _ in range(3):
        assert (await table.round_to(bo)).winner == bo
    await table.until(lambda _: len(table.server.requests("POST", "/messages")) == 2, seconds=65)
    pestering.cancel()
    assert all(f"/{table.channel}/" in answer for answer in answers[1:40])


async def test_a_player_moves_the_table_once_between_flips(table):
    for _ in range(2):
        await table.round_to(bo)
        assert "on its way" in whispered(await table.command(ana, "table"))
        await asyncio.sleep(1)
        assert str(table.screen.id) in whispered(await table.command(ana, "table"))
    assert len(table.server.requests("POST", "/messages")) == 2


async def test_how_to_play_uploads_its_picture_once_a_minute_for_each_person(channel):
    async def has_picture(who):
        screen = Screen((await channel.command(who, "rules")).reply)
        assert "press **Flip**" in screen.text
        return screen.picture is not None

    assert [await has_picture(who) for who in (ana, ana, bo)] == [True, False, True]
    await asyncio.sleep(61)
    assert await has_picture(ana)


async def test_a_person_hosts_five_tables_at_most(server):
    tables = [server.table() for _ in range(6)]
    for table in tables[:5]:
        await table.open(ana)
    assert "five tables" in whispered(await tables[5].command(ana, "start"))
    await tables[0].command(ana, "stop")
    await tables[5].open(ana)


async def test_the_last_tenth_of_the_tables_is_kept_for_servers_that_have_none(server):
    for number in range(9):
        await server.table().open(f"Host {number}")
    assert "busy" in whispered(await server.table().command(ana, "start"))
    for who, has_room in ((bo, True), (di, False)):
        server.guild = server.world.add_guild()
        assert (await server.table().command(who, "start")).private != has_room


async def test_a_press_on_the_table_just_after_it_moved_still_counts(table):
    old = await table.round_to(ana)
    table.fail("DELETE *", Fault(before=1))
    await table.command(ana, "table")
    await table.until(lambda screen: screen.id != old.id)
    assert was_silent(await table.press(old.flipper, "flip", on=old.id))
    await table.until(lambda screen: screen.in_round, seconds=3)


async def hand_over_tables(server, count):
    """Ana opens each, Bo joins it, and Ana leaves."""
    tables = [server.table() for _ in range(count)]
    for table in tables:
        await table.open(ana, bo)
        await table.command(ana, "leave")
    await asyncio.sleep(2)
    return tables


async def test_a_table_that_is_handed_over_counts_towards_the_five(server):
    tables = await hand_over_tables(server, 7)
    assert [table.screen.in_lobby for table in tables] == [True] * 5 + [False] * 2
    assert "already hosts five" in tables[-1].screen.text


async def test_a_table_passes_over_someone_who_hosts_five(server):
    await hand_over_tables(server, 5)
    table = server.table()
    await table.open(ana, bo, di)
    await table.command(ana, "leave")
    await table.until(lambda screen: "👑 **Di**" in screen.text, seconds=3)


async def test_a_refused_rematch_names_the_host_whose_limit_it_is(table):
    await table.play_out(bo)
    for _ in range(5):
        await table.server.table().open(ana)
    assert "**Ana**" in whispered(await table.press(bo, "rematch"))
    assert "You already host" in whispered(await table.press(ana, "rematch"))


async def join_and_leave(table):
    table.send_command(di, "start")
    await asyncio.sleep(0.25)
    table.send_command(di, "leave")


async def rename(table):
    table.world.set_nickname(table.server.guild, table.user_id(bo), f"Bo {table.world.now():.2f}")
    table.send_command(bo, "stats")


async def give_head_starts(table):
    table.send_command(ana, "headstart", player=table.user_id(bo), seconds=table.world.now() % 2)


async def move(table):
    table.send_command(bo, "table")


@pytest.mark.parametrize("pester", [join_and_leave, rename, give_head_starts, move])
@pytest.mark.parametrize("begins", [0, 1.3, 2.7])
async def test_nobody_can_put_a_flip_off_by_more_than_three_seconds(channel, pester, begins):
    channel.world.distance = FAR
    table = await channel.deal(ana, bo)
    await table.round_to(ana)
    delays = []
    for _ in range(3):
        due = table.shown_at + (8 if table.screen.flipper else 4) + FAR.round_trip + FAR.upload
        await asyncio.sleep(begins)
        while not table.screen.in_round and table.world.now() < due + 10:
            await pester(table)
            await asyncio.sleep(0.25)
        await table.until(lambda screen: screen.in_round)
        delays.append(table.flipped_at - due)
        await table.click(ana, table.answer)
        await table.result()
    assert max(delays) < 3


async def play_daily_in(server, who):
    """In a new server."""
    guild = server.world.add_guild()
    server.world.add_member(guild, user := server.user_id(who))
    player = DailyPlayer(server.world, server.world.add_channel(guild), user)
    await player.opened()
    return player


async def test_a_daily_that_is_only_open_takes_no_place(channel):
    crowd = await asyncio.gather(*(channel.daily(f"Idler {n}") for n in range(70)))
    assert all(player.screen.offers_go for player in crowd)
    assert (await (await channel.daily(ana)).go()).flip_number == 1


async def test_one_server_cannot_take_every_place_at_the_daily(channel):
    crowd = await asyncio.gather(*(channel.daily(f"Idler {n}") for n in range(60)))
    presses = await asyncio.gather(*(player.press("go") for player in crowd))
    assert sum("Lots of people" in press.text for press in presses) == 6
    assert (await (await play_daily_in(channel.server, ana)).go()).flip_number == 1


async def test_a_person_holds_one_place_at_the_daily_and_gets_one_picture_a_minute(server):
    first, second = [await play_daily_in(server, ana) for _ in range(2)]
    assert (len(first.screen.pictures), len(second.screen.pictures)) == (1, 0)
    await first.go()
    assert "another daily challenge" in whispered(await second.press("go"))
    await first.play_out()
    assert (await second.go()).flip_number == 1


async def test_a_crowd_that_opens_the_daily_keeps_no_player_waiting_for_their_score(channel):
    daily = await channel.daily(ana)
    await daily.go()
    for _ in range(9):
        await daily.slap(daily.screen.answer)
    for number in range(85):
        channel.send_command(f"Idler {number}", "daily")
    last_flip = daily.shown_at
    assert (await daily.slap(daily.screen.answer, at=0.5)).score
    assert daily.shown_at - last_flip < 1
