"""Midnight: a crowd asks for the daily challenge at once, beside tables in play."""

import asyncio
import math
from dataclasses import dataclass, field
from random import Random

from bot.commands.daily.slots import PLAYING
from bot.testing.daily import DailyPlayer
from tests.bench import crowd, load
from tests.bench.figures import aim, line, none, spread
from tests.bench.rig import rig

PEOPLE, TABLES, SECONDS = 1_000, 100, 120
PEOPLE_A_SERVER = 10
MIDNIGHT, ARRIVING = 10.0, 5.0
"""Seconds into the tables' play at which the crowd starts to arrive, and how long that takes."""
COMES_BACK_AFTER = (30, 90)
SLAP_TIMES, TINY_SLAP_TIMES = (1.0, 3.0), (0.41, 0.42)
ROUNDING = 0.05


@dataclass
class Midnight:
    commands: list = field(default_factory=list)
    refusals: int = 0
    finished: int = 0
    wrong_scores: int = 0
    flip_delays: list = field(default_factory=list)


def report(tiny, *, seconds=SECONDS, tables=TABLES, people=PEOPLE):
    timetable = crowd.Timetable(seconds)
    if tiny:
        tables, people, timetable = 1, 2, crowd.ONE_ROUND
    run, midnight = asyncio.run(measure(tables, people, timetable, tiny))
    delays = [(each.acknowledged_at or math.inf) - each.stamped_at for each in midnight.commands]
    late = sum(delay > 3 for delay in delays)
    return [
        f"{people} people within {ARRIVING:.0f} s, {PLAYING.total} served at once; "
        "whoever is refused comes back in about a minute",
        line("commands acknowledged", spread(delays)),
        aim("commands unanswered", f"{late} of {len(delays)}", "0", late == 0),
        line("refused for now", f"{midnight.refusals} times"),
        line("attempts finished", midnight.finished),
        line("next flip after a slap", spread(midnight.flip_delays)),
        none("wrong scores", midnight.wrong_scores),
        f"Meanwhile, {tables} four-player tables by buttons for {timetable.seconds:.0f} s",
        *load.describe(run),
        *load.faults(run.tally),
    ]


async def measure(tables, people, timetable, tiny):
    """The crowd plays for as long as the tables do."""
    midnight, rng = Midnight(), Random(0)
    async with rig() as bench:
        world = bench.world
        parties, visitors = crowd.seat(world, tables), []
        for number in range(people):
            if number % PEOPLE_A_SERVER == 0:
                channel = world.add_channel(guild := world.add_guild())
            visitors.append((channel, world.add_user(guild, f"Person {number}")))

        async def arrive(channel, user):
            await asyncio.sleep(0 if tiny else MIDNIGHT + rng.uniform(0, ARRIVING))
            await visit(
                world, channel, user, midnight, rng, TINY_SLAP_TIMES if tiny else SLAP_TIMES
            )

        async def rush():
            while not parties[0].interactions:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await asyncio.gather(*(arrive(*visitor) for visitor in visitors))

        rushing = asyncio.create_task(rush())
        run = await load.drive(bench, parties, timetable)
        if rushing.done():
            rushing.result()
        rushing.cancel()
    return run, midnight


async def visit(world, channel, user, midnight, rng, slap_times):
    while True:
        daily = DailyPlayer(world, channel, user)
        is_answered = await daily.command.wait()
        midnight.commands.append(daily.command)
        if is_answered and (await daily.opened()).offers_go:
            break
        midnight.refusals += is_answered
        await asyncio.sleep(rng.uniform(*COMES_BACK_AFTER))
    await asyncio.sleep(rng.uniform(*slap_times))
    while (await daily.press("go")).replies:
        midnight.refusals += 1
        await asyncio.sleep(rng.uniform(*COMES_BACK_AFTER))
    screen, total = await daily.until(lambda screen: screen.flip_number), 0.0
    while screen.flip_number:
        at, shown_at = rng.uniform(*slap_times), daily.shown_at
        screen = await daily.slap(screen.answer, at=at)
        total += at
        midnight.flip_delays.append(daily.shown_at - shown_at - at)
    midnight.finished += 1
    midnight.wrong_scores += abs(screen.score - total) > ROUNDING
