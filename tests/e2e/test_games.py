"""Whole games against `monos run`, over sockets."""

import asyncio

from bot.simulator import Server, World
from bot.testing.members import Members
from bot.testing.players import Players
from tests.harness.process import BotProcess

NAMES = ("Ana", "Bo", "Cy", "Di")


async def test_one_game_is_won_by_clicks_and_another_by_reactions(tmp_path):
    world = World()
    clicking, reacting = Players(Members(world)), Players(Members(world))
    async with Server(world) as server, BotProcess(server, tmp_path) as bot:
        await bot.connected()
        deals = clicking.deal(*NAMES, reactions=False), reacting.deal(*NAMES)
        await bot.until(asyncio.gather(*deals))
        heard = []
        world.subscribe(lambda event: heard.append(event.name), reacting.channel)
        games = clicking.play_out("Bo", at=0.6), reacting.play_out("Cy", at=0.8, by_reaction=True)
        await bot.until(asyncio.gather(*games))

    for players, winner in ((clicking, "Bo"), (reacting, "Cy")):
        (screen,) = players.messages
        assert (screen.champion, len(screen.holdings[winner])) == (winner, 7)
        assert world.file(screen.picture["media"]["url"]).startswith(b"\x89PNG")
    assert clicking.screen.reactions == []
    assert "INTERACTION_CREATE" not in heard
    assert "Traceback" not in bot.output
