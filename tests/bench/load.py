"""Load: one `monos run` on SQLite, over real sockets, with many tables at a steady pace."""

import math
from dataclasses import dataclass

from tests.bench import crowd
from tests.bench.figures import aim, line, none, per, percentile, spread
from tests.bench.rig import Usage, rig, run_all
from tests.harness.traffic import busiest, globally_limited

TABLES, REACTION_TABLES = 200, 50
SECONDS, REACTION_RAMP, OVERTIME = 120, 20, 180


@dataclass
class Run:
    tables: int
    tally: crowd.Tally
    usage: Usage
    acknowledgements: list
    """Seconds from sending each interaction to its answer: infinite if none came in time."""
    global_refusals: int
    route_refusals: int

    @property
    def pace(self):
        return self.tally.rounds_in_time / self.tally.rounds_due

    @property
    def cpu_ms_a_round(self):
        return per(1000 * self.usage.bot_cpu, self.tally.rounds)


def report(tiny, *, seconds=SECONDS, tables=TABLES):
    steady, ramped = crowd.Timetable(seconds), crowd.Timetable(seconds, REACTION_RAMP)
    if tiny:
        tables, steady, ramped = 3, crowd.ONE_ROUND, crowd.ONE_ROUND
    fewer = math.ceil(tables * REACTION_TABLES / TABLES)
    runs = [measure(tables, steady), measure(fewer, ramped, reactions=True)]
    buttons, reactions = run_all(runs, at_once=tiny)
    pace = f"a round every {crowd.PERIOD:.0f} s for {steady.seconds:.0f} s, everyone slapping"
    return [
        f"{tables} four-player tables by buttons, {pace}",
        *describe(buttons),
        f"{fewer} by reactions, started over {ramped.ramp} s, {pace}",
        *describe(reactions),
    ]


async def measure(tables, timetable, *, reactions=False, **settings):
    async with rig() as bench:
        parties = crowd.seat(bench.venue, tables, reactions=reactions)
        return await drive(bench, parties, timetable, **settings)


async def drive(bench, parties, timetable, **settings):
    async with bench.metered(MAX_TABLES=str(len(parties)), **settings) as (bot, usage):
        longest = timetable.ramp + timetable.seconds + OVERTIME
        tally = await bot.until(crowd.play(parties, timetable), longest)
        delays = await acknowledgements(parties)
    limits = bench.world.limits
    return Run(len(parties), tally, usage, delays, limits.global_refusals, limits.route_refusals)


async def acknowledgements(parties):
    return [
        interaction.acknowledged_at - sent if await interaction.wait() else math.inf
        for party in parties
        for sent, interaction in party.interactions
    ]


def describe(run):
    tally, usage, acks = run.tally, run.usage, run.acknowledgements
    pace = f"{run.pace:.1%} ({tally.rounds_in_time} of {tally.rounds_due} rounds)"
    results, edits = tally.result_delays, per(tally.edits, tally.rounds)
    late, megabytes = sum(delay > 3 for delay in acks), usage.peak_bytes / 1e6
    lines = [
        aim("pace", pace, "95% or more", run.pace >= 0.95),
        aim("acknowledged", spread(acks), "p99 within 250", percentile(acks, 0.99) <= 0.25),
        aim("unanswered after 3 s", f"{late} of {len(acks)}", "0", late == 0),
        aim(
            "result after window",
            spread(results),
            "p99 within 500",
            percentile(results, 0.99) <= 0.5,
        ),
        *faults(tally),
        aim("global 429s", str(run.global_refusals), "0", run.global_refusals == 0),
        aim("edits a round", f"{edits:.3f}", "2", edits == 2),
        aim("peak memory (RSS)", f"{megabytes:.0f} MB", "under 300", megabytes < 300),
        line("played", f"{tally.rounds} rounds ({tally.voids} void) in {tally.games} games"),
        line("429s on a route", run.route_refusals),
        line("busiest second", f"{busiest(globally_limited(usage.requests))} limited requests"),
        line("upload", f"{8 * usage.uploaded_bytes / usage.seconds / 1e6:.1f} Mbit/s"),
        line("bot's CPU", f"{run.cpu_ms_a_round:.1f} ms a round, {_cores(usage.bot_cpu, usage)}"),
        line("bot's loop lag", spread(usage.probe["lag"])),
        line("bot's full collections", _pauses(usage.probe["gc2"])),
        line("bot's young collections", _pauses(usage.probe["gc0"] + usage.probe["gc1"])),
        line("generator's CPU", _cores(usage.generator_cpu, usage)),
        line("generator's loop lag", spread(usage.generator_lag)),
    ]
    if tally.reaction_errors or tally.without_reactions:
        lines.append(line("error in a reaction's time", spread(tally.reaction_errors)))
        lines.append(line("rounds left to buttons", tally.without_reactions))
    else:
        lines.append(line("winners who arrived later", tally.overtaken))
    return lines


def faults(*tallies):
    wrong = [each for tally in tallies for each in tally.wrong]
    stuck = [each for tally in tallies for each in tally.stuck]
    examples = (line("for example", repr(each[0])) for each in (wrong, stuck) if each)
    return [none("wrong verdicts", len(wrong)), none("stuck tables", len(stuck)), *examples]


def _cores(cpu, usage):
    return f"{cpu / usage.seconds:.0%} of a core"


def _pauses(seconds):
    longest = 1000 * max(seconds, default=0)
    return f"{len(seconds)}, {1000 * sum(seconds):.0f} ms in all, the longest {longest:.0f} ms"
