"""One `monos run`, whose only way out is a proxy, plays on through every kind of outage."""

import asyncio

from bot.simulator import Reply, Server, World
from bot.testing.members import Members
from bot.testing.players import Players
from tests.cli.running import until
from tests.harness.process import BotProcess
from tests.harness.proxy import Proxy

LOGIN = "ana:hunter2"


async def test_one_process_lasts_the_evening(tmp_path):
    world, proxy = World(), Proxy(LOGIN)
    table = Players(Members(world))
    settings = {"HTTP_PROXY": proxy.url(LOGIN), "LOG_LEVEL": "DEBUG"}

    async def play_a_round():
        await bot.until(server.gateway.connected(), 120)
        if table.find_table() is None or table.screen.is_over:
            await bot.until(table.deal("Ana", monkeys="hard", reactions=False))
        await bot.until(table.result())
        assert (await bot.until(table.round_to("Ana", at=0.6))).winner == "Ana"

    def has_found_no_sessions_left():
        """They stay used up until it has asked, however slowly it starts."""
        world.session_starts.set(0, reset_after=4)
        return "of the day's sessions are left" in bot.output

    async with Server(world) as server, BotProcess(server, tmp_path, **settings) as bot:
        gateway = server.gateway
        await bot.until(until(lambda: "Waiting to log in" in bot.output))
        await asyncio.sleep(2)
        async with proxy:
            await bot.until(until(has_found_no_sessions_left))
            await play_a_round()

            gateway.mishaps += [Reply(503), "no hello"]
            gateway.reconnect()
            await play_a_round()
            assert (gateway.identifies, len(gateway.mishaps)) == (1, 0)

            before, sockets = await bot.until(table.flip()), gateway.sockets
            gateway.silence()
            table.send_press("Ana", f"slap:{table.answer}")
            void = await bot.until(table.result())
            assert ("void" in void.text, void.holdings) == (True, before.holdings)
            await bot.until(until(lambda: gateway.sockets > sockets))
            await play_a_round()

            gateway.closes_resumes, sockets = True, gateway.sockets
            gateway.drop()
            await asyncio.sleep(10)
            assert gateway.sockets - sockets <= 8
            await play_a_round()
            assert await bot.terminate() == 0
    assert world.token == server.token
    assert "Traceback" not in bot.output
    assert "hunter2" not in bot.output
