"""Far: a few tables on a Discord that is distant and slow, which must still be fair and go on."""

import asyncio

from bot.simulator import FAR
from tests.bench import crowd, load
from tests.bench.figures import aim, line, none, spread
from tests.bench.rig import rig

TABLES, SECONDS = 6, 120


def report(tiny, *, seconds=SECONDS):
    tables, timetable = (2, crowd.ONE_ROUND) if tiny else (TABLES, crowd.Timetable(seconds))
    run = asyncio.run(measure(tables, timetable))
    tally, usage = run.tally, run.usage
    return [
        f"{tables} four-player tables for {timetable.seconds:.0f} s, {tables // 2} by reactions",
        f"Assumed: a {1000 * FAR.round_trip:.0f} ms round trip, {1000 * FAR.upload:.0f} ms more "
        f"for an upload, one link of {FAR.bits_per_second / 1e6:.0f} Mbit/s",
        line("played", f"{tally.rounds} rounds in {tally.games} games"),
        none("void rounds", tally.voids),
        *load.faults(tally),
        line("slaps that missed the window", tally.late_slaps),
        aim(
            "rounds left to buttons", str(tally.without_reactions), "0", not tally.without_reactions
        ),
        line("flip shown after asking", spread(tally.flip_delays)),
        line("result after window", spread(tally.result_delays)),
        line("error in a reaction's time", spread(tally.reaction_errors)),
        *load.weights(tally),
        line("upload", f"{8 * usage.uploaded_bytes / usage.seconds / 1e6:.2f} Mbit/s"),
        line("429s on a route", run.route_refusals),
    ]


async def measure(tables, timetable):
    async with rig() as bench:
        by_reactions = crowd.seat(bench.world, tables // 2, reactions=True)
        by_buttons = crowd.seat(bench.world, tables - tables // 2)
        return await load.drive(bench, by_reactions + by_buttons, timetable, distance=FAR)
