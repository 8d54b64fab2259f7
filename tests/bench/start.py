"""Start: from launching `monos run` to its answer to a first `/monos start`."""

import asyncio
import time
from statistics import median
from typing import NamedTuple

from tests.bench import crowd, load
from tests.bench.figures import aim, line, none
from tests.bench.players import CountedPlayers
from tests.bench.rig import GLOBAL_LIMIT, rig
from tests.harness.process import BotProcess
from tests.harness.traffic import busiest, globally_limited

REPEATS = 3


class Launch(NamedTuple):
    answered: float
    settled: float
    """When the saved games had all been shown again."""
    busiest: int
    refusals: int
    lost: int


def report(tiny, *, tables=load.TABLES, repeats=REPEATS):
    if tiny:
        tables, repeats = 2, 1
    empty, saved = asyncio.run(measure(tables, repeats))
    resumed = median(launch.settled for launch in saved)
    return [
        "A first start: an empty database, and no command or emoji yet",
        *_describe(empty),
        f"After kill -9, with {tables} saved games",
        *_describe(saved),
        line("every table shown again", f"{resumed:.2f} s"),
        none("games lost", sum(launch.lost for launch in saved)),
    ]


async def measure(tables, repeats):
    empty, saved = [], []
    for _ in range(repeats):
        async with rig() as bench:
            parties = crowd.seat(bench.world, tables)
            settings = {"MAX_TABLES": str(tables + 2)}
            for launches, resuming in ((empty, []), (saved, parties)):
                newcomer = CountedPlayers(bench.world, ["Ana"])
                bench.world.log.clear()
                began = time.time()
                async with BotProcess(bench.server, bench.folder, **settings) as bot:
                    launches.append(await _launch(bench, bot, began, newcomer, resuming))
                    if not resuming:
                        await bot.until(_deal(newcomer, parties))
    return empty, saved


async def _launch(bench, bot, began, newcomer, resuming):
    """Discord could not deliver the command before the bot is connected, so it is given then."""
    before = [(party.screen.id, party.screen.alt) for party in resuming]
    await bot.connected()
    await bot.until(newcomer.open(*newcomer.names, reactions=False))
    answered = newcomer.shown_at - began
    shown = asyncio.gather(*(party.until(lambda s: s.is_paused) for party in resuming))
    after = [(screen.id, screen.alt) for screen in await bot.until(shown)]
    settled = time.time() - began
    await bot.until(bench.quiet())
    log = bench.world.log
    return Launch(
        answered,
        settled,
        busiest(globally_limited(log)),
        sum(entry.status == 429 for entry in log),
        sum(old != new for old, new in zip(before, after, strict=True)),
    )


async def _deal(newcomer, parties):
    """Leave just these games saved. Until its first flip, a table stays as it is for 30 s."""

    async def deal(number, party):
        await asyncio.sleep(number / 50)
        await party.start_game()

    newcomer.send_command(*newcomer.names, "stop")
    await newcomer.until(lambda screen: screen.is_over)
    await asyncio.gather(*(deal(number, party) for number, party in enumerate(parties)))


def _describe(launches):
    times = sorted(launch.answered for launch in launches)
    answered = f"{median(times):.2f} s (from {times[0]:.2f} to {times[-1]:.2f})"
    peak = max(launch.busiest for launch in launches)
    refusals = sum(launch.refusals for launch in launches)
    return [
        aim("first command answered", answered, "under 3", median(times) < 3),
        aim("busiest second", f"{peak} limited requests", "50 or fewer", peak <= GLOBAL_LIMIT),
        aim("429s", str(refusals), "0", refusals == 0),
    ]
