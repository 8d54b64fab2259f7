"""`monos run` is killed or stopped with games in play, and started again."""

import asyncio
import sys

import pytest

from bot.simulator import Server, World
from tests.harness.party import NAMES, Venue
from tests.harness.process import BotProcess


def paused(screen):
    return screen.is_paused


async def fill_lobby(party):
    await party.start()
    party.join()
    return await party.until(lambda screen: all(name in screen.text for name in NAMES))


async def test_killed_in_a_lobby_between_rounds_and_in_a_round_every_game_is_finished(tmp_path):
    world = World()
    venue = Venue(world)
    waiting, resting, racing = parties = [venue.party() for _ in range(3)]

    async def win_a_round():
        await resting.deal()
        return await resting.round_to("Bo")

    async def open_a_round():
        await racing.deal()
        return await racing.flip()

    async with Server(world) as server:
        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            moments = asyncio.gather(fill_lobby(waiting), win_a_round(), open_a_round())
            await bot.until(moments)
            # A slow machine may have voided the round meanwhile.
            await bot.until(racing.flip())
            await bot.kill()
        lobby, result, question = (party.screen for party in parties)
        assert (lobby.in_lobby, result.awaits_flip, question.in_round) == (True, True, True)
        next_to_flip = NAMES[(NAMES.index(racing.flipper) + 1) % len(NAMES)]

        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            await bot.until(waiting.until(lambda screen: screen is not lobby))
            await bot.until(asyncio.gather(resting.until(paused), racing.until(paused)))

            assert (waiting.screen.id, waiting.screen.text) == (lobby.id, lobby.text)
            assert (resting.screen.id, resting.screen.alt) == (result.id, result.alt)
            assert (racing.screen.id, racing.screen.holdings) == (question.id, question.holdings)
            assert racing.screen.facts["Pile"] == question.facts["Pile"]
            assert "void" in racing.screen.text
            assert racing.screen.flipper == next_to_flip

            await bot.until(waiting.deal())
            await bot.until(asyncio.gather(*(party.play_out("Bo") for party in parties)))

    for party in parties:
        assert len(party.screen.holdings["Bo"]) == 7
        assert len(world.messages(party.channel)) == 1
    assert "Traceback" not in bot.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_sigterm_in_play_stops_cleanly_and_no_token_is_in_the_fullest_log(tmp_path):
    world = World()
    venue = Venue(world)
    waiting, racing = venue.party(), venue.party(reactions=True)
    async with Server(world) as server, BotProcess(server, tmp_path, LOG_LEVEL="DEBUG") as bot:
        await bot.connected()
        await bot.until(asyncio.gather(fill_lobby(waiting), racing.deal()))
        # Resuming sends the token once more.
        server.gateway.reconnect()
        await bot.connected()
        await bot.until(racing.flip())
        assert await bot.terminate(seconds=5) == 0

    assert "DEBUG" in bot.output
    assert "Traceback" not in bot.output
    assert world.token.rpartition(".")[2] not in bot.output
