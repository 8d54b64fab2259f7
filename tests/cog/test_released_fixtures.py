"""The ways of using the fixtures that version 0.1's docs showed."""

from bot.demo.simulator import Fault
from tests.cog.table import ana, bo


async def test_the_earlier_click_wins_though_discord_is_having_a_bad_day(table):
    await table.flip()
    await table.click(bo, table.answer, at=0.90, arrives=0.95)
    await table.click(ana, table.answer, at=0.85, arrives=1.20)
    table.world.fail("PATCH *", Fault(status=503), times=3)
    assert (await table.result()).winner == ana


async def test_every_method_that_they_named(channel):
    table = await channel.deal(ana, monkeys="hard")
    assert len(table.screen.holdings) == 4
    assert (await table.command(bo, "stats")).reply
    await table.press(bo, "join")

    deleted = table.screen.id
    table.world.delete_message(table.channel, deleted)
    assert table.screen is None
    await table.until(lambda screen: screen.id != deleted)

    await table.club.kill()
    await table.club.start()
    await table.until(lambda screen: screen.is_paused and "✋" in screen.reactions)

    await table.flip()
    table.club.gateway.delay(0.05)
    table.club.gateway.repeat()
    await table.react(bo, table.answer, at=0.5)
    assert (await table.result()).winner == bo

    table.world.deny(table.channel, "attach_files")
    table.club.gateway.drop()
    assert (await table.play_out(bo)).champion
