"""`monos run` is killed or stopped with games in play, and started again."""

import asyncio
import sys

import pytest

from bot.simulator import Server, World
from bot.testing.members import Members
from bot.testing.players import Players
from tests.harness.process import BotProcess

NAMES = ("Ana", "Bo", "Cy", "Di")


def paused(screen):
    return screen.is_paused


async def test_killed_in_a_lobby_between_rounds_and_in_a_round_every_game_is_finished(tmp_path):
    world = World()
    waiting, resting, racing = channels = [Players(Members(world)) for _ in range(3)]

    async def win_a_round():
        await resting.deal(*NAMES, reactions=False)
        await resting.round_to("Bo", at=0.6)

    async with Server(world) as server:
        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            lobby, deal = (
                waiting.open(*NAMES, reactions=False),
                racing.deal(*NAMES, reactions=False),
            )
            await bot.until(asyncio.gather(lobby, win_a_round(), deal))
            flipper = racing.screen.flipper
            await bot.until(racing.flip())
            await bot.kill()
        lobby, result, question = (players.screen for players in channels)
        assert (lobby.in_lobby, result.awaits_flip, question.in_round) == (True, True, True)
        killed_at = world.now()
        next_to_flip = NAMES[(NAMES.index(flipper) + 1) % len(NAMES)]

        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            await bot.until(waiting.until(lambda _: waiting.shown_at > killed_at))
            await bot.until(asyncio.gather(resting.until(paused), racing.until(paused)))

            assert (waiting.screen.id, waiting.screen.text) == (lobby.id, lobby.text)
            assert (resting.screen.id, resting.screen.alt) == (result.id, result.alt)
            assert (racing.screen.id, racing.screen.holdings) == (question.id, question.holdings)
            assert racing.screen.facts["Pile"] == question.facts["Pile"]
            assert "void" in racing.screen.text
            assert racing.screen.flipper == next_to_flip

            await bot.until(waiting.deal())
            await bot.until(
                asyncio.gather(*(players.play_out("Bo", at=0.6) for players in channels))
            )

    for players in channels:
        assert len(players.screen.holdings["Bo"]) == 7
        assert len(players.messages) == 1
    assert "Traceback" not in bot.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_sigterm_in_play_stops_cleanly_and_no_token_is_in_the_fullest_log(tmp_path):
    world = World()
    waiting, racing = Players(Members(world)), Players(Members(world))
    async with Server(world) as server, BotProcess(server, tmp_path, LOG_LEVEL="DEBUG") as bot:
        await bot.connected()
        await bot.until(asyncio.gather(waiting.open(*NAMES), racing.deal(*NAMES)))
        # Resuming sends the token once more.
        server.gateway.reconnect()
        await bot.connected()
        await bot.until(racing.flip(by_reaction=True))
        assert await bot.terminate(seconds=5) == 0

    assert "DEBUG" in bot.output
    assert "Traceback" not in bot.output
    assert world.token.rpartition(".")[2] not in bot.output


async def test_a_game_in_a_group_dm_outlasts_a_kill_by_tokens_alone(tmp_path):
    world = World()
    world.allow_user_installs()
    world.log = []
    chat = Players(Members(world), world.add_chat())
    world.install(chat.user_id("Ana"))
    async with Server(world) as server:
        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            await bot.until(chat.deal(*NAMES[:3]))
            before = await bot.until(chat.round_to("Bo", at=0.6))
        assert "integration_type=1" in bot.output
        async with BotProcess(server, tmp_path) as bot:
            await bot.connected()
            await bot.until(chat.press("Cy", "menu"))
            back = await bot.until(chat.until(paused))
            assert (back.id, back.holdings) == (before.id, before.holdings)
            assert (await bot.until(chat.play_out("Bo", at=0.6))).champion == "Bo"
    assert [entry.path for entry in world.log if "/channels/" in entry.path] == []
    assert "Traceback" not in bot.output
