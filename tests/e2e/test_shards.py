"""Several `monos run` processes, each with its own shard, on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.simulator import Server, World
from bot.testing.members import Members
from bot.testing.players import Players
from tests.e2e.impatient import IMPATIENT_RUN
from tests.harness.process import MONOS_RUN, BotProcess
from tests.harness.traffic import busiest, globally_limited
from tests.postgres import postgres_url  # noqa: F401

PEOPLE = ("Ana", "Bo", "Cy", "Di")


class Cluster:
    """The processes of one bot, which are killed after the test."""

    def __init__(self, server, folder, database_url, running):
        self.world = server.world
        self._server = server
        self._folder = folder
        self._database_url = database_url
        self._running = running

    def players(self, shard):
        """In a server that falls to that shard of two."""
        return Players(Members(self.world, self.world.add_guild(shard, 2)))

    async def launch(self, *shards, of, module=MONOS_RUN):
        """One process for each shard, all started before any is waited for."""
        bots = []
        for shard in shards:
            settings = {"SHARD_COUNT": str(of), "SHARD_IDS": str(shard)}
            bot = BotProcess(
                self._server, self._folder, module, DATABASE_URL=self._database_url, **settings
            )
            bots.append(await self._running.enter_async_context(bot))
        for shard, bot in zip(shards, bots, strict=True):
            await bot.connected(shard)
        return bots


@pytest.fixture
async def cluster(tmp_path, postgres_url):  # noqa: F811
    async with Server(World()) as server, AsyncExitStack() as running:
        yield Cluster(server, tmp_path, postgres_url, running)


def paused(screen):
    return screen.is_paused


async def test_two_start_at_once_on_an_empty_database_and_share_the_global_limit(cluster):
    cluster.world.log = []
    tables = [cluster.players(shard) for shard in (0, 1) for _ in range(6)]
    bots = await cluster.launch(0, 1, of=2)

    async def lay_out(table):
        targets = ("flip", "pile", *(await table.deal(*PEOPLE, reactions=True)).screen.cards)
        await table.until(lambda s: all(map(table.can_react, targets)) or "⚠️" in s.text)

    await asyncio.gather(*map(lay_out, tables))

    # All of these were wanted at once. Over three seconds, those that were in flight together
    # cannot pass for a burst, however late a busy machine reads them.
    requests = globally_limited(cluster.world.log)
    assert len(requests) > 3 * 50
    assert busiest(requests, seconds=3) <= 3 * 50
    for bot in bots:
        assert bot.returncode is None
        assert "Traceback" not in bot.output


async def test_killing_one_leaves_the_others_game_alone_and_it_resumes_only_its_own(cluster):
    spared, struck = cluster.players(0), cluster.players(1)
    _, doomed = await cluster.launch(0, 1, of=2)
    await asyncio.gather(spared.deal(*PEOPLE), struck.deal(*PEOPLE))
    dealt = struck.screen

    await doomed.kill()
    await spared.round_to("Ana")
    assert struck.screen.text == dealt.text

    # A round stays open for 20 s, and any process that resumed this game would void it.
    question = await spared.flip()
    await cluster.launch(1, of=2, module=IMPATIENT_RUN)
    resumed = await struck.until(paused)
    assert (resumed.id, resumed.alt) == (dealt.id, dealt.alt)
    await struck.flip()
    assert (spared.screen.in_round, spared.screen.alt) == (True, question.alt)
    await spared.press("Ana", f"slap:{spared.answer}")
    assert (await spared.result()).winner == "Ana"


async def test_games_survive_going_from_one_shard_to_two_and_back(cluster):
    tables = cluster.players(0), cluster.players(1)
    bots = await cluster.launch(0, of=1)
    await asyncio.gather(*(table.deal(*PEOPLE) for table in tables))

    for shards in ((0, 1), (0,)):
        await asyncio.gather(*(bot.terminate() for bot in bots))
        before = [(table.screen.id, table.screen.alt) for table in tables]
        bots = await cluster.launch(*shards, of=len(shards))
        screens = await asyncio.gather(*(table.until(paused) for table in tables))
        assert [(screen.id, screen.alt) for screen in screens] == before
        await asyncio.gather(*(table.round_to("Di", at=0.6) for table in tables))

    for screen in await asyncio.gather(*(table.play_out("Di", at=0.6) for table in tables)):
        assert len(screen.holdings["Di"]) == 7
