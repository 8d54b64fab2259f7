import asyncio

from bot.store import Store, StoreError
from tests.cog.table import ana, bo, cy, di, whispered
from tests.harness.screen import Screen


async def said(table, who, name, **options):
    return Screen((await table.command(who, name, **options)).reply).text


async def forget(table, who, answer="forget"):
    asked = await table.command(who, "forget")
    await table.press(who, answer, on=Screen(asked.reply).id)
    await asyncio.sleep(3)
    return whispered(asked)


async def win(channel, winner, *losers, **options):
    """Each loser slaps once, too slowly, and that makes the game a ranked one."""
    table = await channel.deal(winner, *losers, **options)
    answer = (await table.flip()).answer
    await table.click(winner, answer)
    for loser in losers:
        await table.click(loser, answer, at=1.2)
    await table.result()
    return await table.play_out(winner)


def stored_bytes(club):
    return b"".join(path.read_bytes() for path in club.database.parent.glob("monos.db*"))


async def test_stats_tell_what_was_played(table):
    await table.flip()
    await table.click(bo, table.wrong, at=0.5)
    await table.click(ana, table.answer, at=0.75)
    steals = protections = 0
    await table.result()
    rounds = 0
    while not table.screen.is_over:
        text = (await table.round_to(bo)).text
        steals, protections = steals + ("stole" in text), protections + ("protected" in text)
        rounds += 1
    stats = await said(table, di, "stats", player=table.club.person(bo))
    assert "**1 win** in 1 game" in stats
    assert f"Accuracy: **{round(100 * rounds / (rounds + 1))}%**" in stats
    assert f"Steals: **{steals}** · 🛡️ Protections: **{protections}**" in stats
    assert "Median slap: **1.00 s** · Fastest: **1.00 s**" in stats
    assert "hasn't finished a game" in await said(table, di, "stats")


async def test_games_against_monkeys_alone_stay_off_the_leaderboard(channel):
    await (await channel.deal(ana)).play_out(ana)
    assert "Nobody is on the leaderboard" in await said(channel, ana, "top")
    await win(channel, bo, ana)
    top = (await said(channel, ana, "top")).splitlines()
    assert top[1:] == [
        "🥇 **Bo** · 1 win in 1 game · 🎯 100% · ⚡ 1.00 s",
        "🥈 **Ana** · 0 wins in 1 game · 🎯 100% · ⚡ 1.20 s",
    ]


async def test_forget_asks_once_and_can_be_declined(table):
    await table.play_out(bo)
    assert "Nothing was deleted" in await forget(table, bo, "keep")
    assert "1 win" in await said(table, bo, "stats")


async def test_forget_removes_a_person_from_records_games_in_play_and_rematches(channel):
    zed = "Zedekiah"
    table = await channel.deal(ana, zed, cy)
    end = await table.play_out(zed)
    other = await table.club.table().deal(zed, bo, cy)
    await other.round_to(zed)
    assert zed.encode() in stored_bytes(table.club)
    assert "forgotten you" in await forget(table, zed)
    for trace in (zed, str(table.club.person(zed))):
        assert trace.encode() not in stored_bytes(table.club)
    assert zed not in other.screen.text + other.screen.alt + await said(table, ana, "top")
    assert "**0 wins** in 1 game" in await said(table, ana, "stats")
    await table.press(ana, "rematch", on=end.id)
    assert (table.screen.in_lobby, zed in table.screen.text) == (True, False)


async def test_when_the_records_cannot_be_reached_the_caller_is_told_so(channel, monkeypatch):
    async def down(*_, **__):
        raise StoreError("The database is down.")

    for name in ("stats", "top", "forget"):
        monkeypatch.setattr(Store, name, down)
    assert "can't reach the records" in whispered(await channel.command(ana, "stats"))
    assert "can't reach the records" in whispered(await channel.command(ana, "top"))
    assert "can't reach the records" in await forget(channel, ana)


async def servers_stored(club):
    store = await Store.open(club.url)
    try:
        return await store.guild_ids(club.world.bot_id)
    finally:
        await store.close()


async def test_a_servers_data_goes_when_the_bot_is_removed_from_it(table):
    await table.play_out(bo)
    table.world.remove_bot(table.club.guild)
    await asyncio.sleep(1)
    assert await servers_stored(table.club) == set()


async def test_a_servers_data_goes_when_the_bot_was_removed_while_offline(table):
    club = table.club
    await table.play_out(bo)
    await club.stop()
    await club.start()
    await club.stop()
    assert await servers_stored(club) == {club.guild}
    club.world.remove_bot(club.guild)
    await club.start()
    await asyncio.sleep(1)
    assert await servers_stored(club) == set()
