"""Whole games against `monos run`, over sockets."""

import asyncio

from bot.simulator import Server, World
from tests.harness.party import Venue
from tests.harness.process import BotProcess
from tests.harness.screen import Screen


async def test_one_game_is_won_by_clicks_and_another_by_reactions(tmp_path):
    world = World()
    venue = Venue(world)
    clicking, reacting = venue.party(), venue.party(reactions=True)
    async with Server(world) as server, BotProcess(server, tmp_path) as bot:
        await bot.connected()
        await bot.until(asyncio.gather(clicking.deal(), reacting.deal()))
        presses_to_deal = len(reacting.interactions)
        await bot.until(asyncio.gather(clicking.play_out("Bo"), reacting.play_out("Cy")))

    for party, winner in ((clicking, "Bo"), (reacting, "Cy")):
        assert party.screen.is_over
        assert len(party.screen.holdings[winner]) == 7
        (message,) = world.messages(party.channel)
        assert world.file(Screen(message).picture["media"]["url"]).startswith(b"\x89PNG")
    assert clicking.screen.reactions == []
    assert len(reacting.interactions) == presses_to_deal
    assert "Traceback" not in bot.output
