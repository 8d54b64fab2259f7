"""Several `monos run` processes, each with its own shard, on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.simulator import Server, World
from tests.harness.party import Venue
from tests.harness.process import BotProcess
from tests.harness.traffic import busiest, globally_limited
from tests.postgres import postgres_url  # noqa: F401


class Fleet:
    def __init__(self, server, folder, database_url, running):
        self.world = server.world
        self.venue = Venue(self.world)
        self._server = server
        self._folder = folder
        self._database_url = database_url
        self._running = running

    def party(self, shard, **options):
        """In a server that falls to that shard of two."""
        return self.venue.party(self.world.add_guild(shard, 2), **options)

    async def launch(self, *shards, of):
        """One process for each shard, all started before any is waited for."""
        bots = []
        for shard in shards:
            settings = {"SHARD_COUNT": str(of), "SHARD_IDS": str(shard)}
            bot = BotProcess(
                self._server, self._folder, DATABASE_URL=self._database_url, **settings
            )
            bots.append(await self._running.enter_async_context(bot))
        for shard, bot in zip(shards, bots, strict=True):
            await bot.connected(shard)
        return bots


@pytest.fixture
async def fleet(tmp_path, postgres_url):  # noqa: F811
    async with Server(World()) as server, AsyncExitStack() as running:
        yield Fleet(server, tmp_path, postgres_url, running)


def paused(screen):
    return screen.is_paused


async def test_two_start_at_once_on_an_empty_database_and_share_the_global_limit(fleet):
    fleet.world.log = []
    parties = [fleet.party(shard, reactions=True) for shard in (0, 1) for _ in range(6)]
    bots = await fleet.launch(0, 1, of=2)

    async def lay_out(party):
        targets = ("flip", "pile", *(await party.deal()).cards)
        await party.until(lambda s: all(map(party.can_tap, targets)) or "⚠️" in s.text)

    await asyncio.gather(*map(lay_out, parties))

    # All of these were wanted at once. Over three seconds, those that were in flight together
    # cannot pass for a burst, however late a busy machine reads them.
    requests = globally_limited(fleet.world.log)
    assert len(requests) > 3 * 50
    assert busiest(requests, seconds=3) <= 3 * 50
    for bot in bots:
        assert bot.returncode is None
        assert "Traceback" not in bot.output


async def test_killing_one_leaves_the_others_game_alone_and_it_resumes_only_its_own(fleet):
    spared, struck = fleet.party(0), fleet.party(1)
    _, doomed = await fleet.launch(0, 1, of=2)
    await asyncio.gather(spared.deal(), struck.deal())
    dealt = struck.screen

    await doomed.kill()
    await spared.round_to("Ana")
    assert struck.screen is dealt

    # A round stays open for 20 s, and any process that resumed this game would void it.
    question = await spared.flip()
    await fleet.launch(1, of=2)
    resumed = await struck.until(paused)
    assert (resumed.id, resumed.alt) == (dealt.id, dealt.alt)
    await struck.flip()
    assert spared.screen is question
    assert len((await spared.round_to("Ana")).holdings["Ana"]) == 5


async def test_games_survive_going_from_one_shard_to_two_and_back(fleet):
    parties = fleet.party(0), fleet.party(1)
    bots = await fleet.launch(0, of=1)
    await asyncio.gather(*(party.deal() for party in parties))

    for shards in ((0, 1), (0,)):
        await asyncio.gather(*(bot.terminate() for bot in bots))
        before = [(party.screen.id, party.screen.alt) for party in parties]
        bots = await fleet.launch(*shards, of=len(shards))
        screens = await asyncio.gather(*(party.until(paused) for party in parties))
        assert [(screen.id, screen.alt) for screen in screens] == before
        await asyncio.gather(*(party.round_to("Di") for party in parties))

    for screen in await asyncio.gather(*(party.play_out("Di") for party in parties)):
        assert len(screen.holdings["Di"]) == 7
