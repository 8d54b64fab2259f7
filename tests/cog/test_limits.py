"""Whatever one person can repeat has a limit."""

import asyncio

from bot.simulator import Fault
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
