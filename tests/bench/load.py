"""Load: one `monos run` on SQLite, over real sockets, with many tables at a steady pace."""

import math
from dataclasses import dataclass

from tests.bench import crowd
from tests.bench.figures import aim, line, none, per, percentile, spread
from tests.bench.rig import Usage, rig, run_all
from tests.harness.traffic import busiest, globally_limited

TABLES, REACTION_TABLES = 200, 50
SECONDS, REACTION_RAMP, OVERTIME = 120, 20, 180
REPEATS = 2
ACKNOWLEDGED_WITHIN, RESULT_WITHIN = 0.25, 0.5
FLIP_BYTES, ROUND_BYTES = 20_000, 110_000


@dataclass
class Run:
    tables: int
    tally: crowd.Observations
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

    @property
    def strain(self):
        """How near the worse of its two delays came to its target. Over 1 is a miss."""
        return max(
            percentile(self.acknowledgements, 0.99) / ACKNOWLEDGED_WITHIN,
            percentile(self.tally.result_delays, 0.99) / RESULT_WITHIN,
        )


def report(tiny, *, seconds=SECONDS, tables=TABLES, repeats=REPEATS):
    steady, ramped = crowd.Timetable(seconds), crowd.Timetable(seconds, REACTION_RAMP)
    if tiny:
        tables, steady, ramped, repeats = 3, crowd.ONE_ROUND, crowd.ONE_ROUND, 1
    fewer = math.ceil(tables * REACTION_TABLES / TABLES)
    turns = [
        run
        for _ in range(repeats)
        for run in (measure(tables, steady), measure(fewer, ramped, reactions=True))
    ]
    runs = run_all(turns, at_once=tiny)
    pace = f"a round every {crowd.PERIOD:.0f} s for {steady.seconds:.0f} s, everyone slapping"
    return [
        f"{tables} four-player tables by buttons, {pace}",
        *describe_worst(runs[::2]),
        f"{fewer} by reactions, started over {ramped.ramp} s, {pace}",
        *describe_worst(runs[1::2]),
    ]


async def measure(tables, timetable, *, reactions=False, **settings):
    async with rig() as bench:
        parties = crowd.seat(bench.world, tables, reactions=reactions)
        return await drive(bench, parties, timetable, **settings)


async def drive(bench, parties, timetable, *, distance=None, **settings):
    """A `distance` begins once the bot has settled, so that its first start is not waited for."""
    async with bench.metered(MAX_TABLES=str(len(parties)), **settings) as (bot, usage):
        if distance:
            bench.world.distance = distance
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


def describe_worst(runs):
    """The slowest run in full, and the faults of them all."""
    lines = [
        line(
            f"run {number} of {len(runs)}",
            f"pace {run.pace:.1%}; p99: acknowledged "
            f"{1000 * percentile(run.acknowledgements, 0.99):.0f} ms, "
            f"result {1000 * percentile(run.tally.result_delays, 0.99):.0f} ms",
        )
        for number, run in enumerate(runs, 1)
    ]
    worst = max(runs, key=lambda run: (run.pace < 0.95, run.strain))
    lines.append(line("the figures below are of", f"run {runs.index(worst) + 1}, the worst"))
    return [*lines, *describe(worst), *faults(*(run.tally for run in runs))]


def describe(run):
    tally, usage, acks = run.tally, run.usage, run.acknowledgements
    pace = f"{run.pace:.1%} ({tally.rounds_in_time} of {tally.rounds_due} rounds)"
    edits = per(tally.edits, tally.rounds)
    late, megabytes = sum(delay > 3 for delay in acks), usage.peak_bytes / 1e6
    lines = [
        aim("pace", pace, "95% or more", run.pace >= 0.95),
        _within("acknowledged", acks, ACKNOWLEDGED_WITHIN),
        aim("unanswered after 3 s", f"{late} of {len(acks)}", "0", late == 0),
        _within("result after window", tally.result_delays, RESULT_WITHIN),
        *weights(tally),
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


def weights(tally):
    flip, round_ = percentile(tally.flip_bytes, 1), percentile(tally.round_bytes, 0.5)
    flips = f"median {percentile(tally.flip_bytes, 0.5) / 1e3:.1f}, most {flip / 1e3:.1f} kB"
    rounds = f"median {round_ / 1e3:.1f}, most {percentile(tally.round_bytes, 1) / 1e3:.1f} kB"
    return [
        aim("pictures a flip", flips, f"{FLIP_BYTES // 1000} at most", flip <= FLIP_BYTES),
        aim("pictures a round", rounds, f"median {ROUND_BYTES // 1000}", round_ <= ROUND_BYTES),
    ]


def _within(name, delays, seconds):
    is_met = percentile(delays, 0.99) <= seconds
    return aim(name, spread(delays), f"p99 within {1000 * seconds:.0f}", is_met)


def _cores(cpu, usage):
    return f"{cpu / usage.seconds:.0%} of a core"


def _pauses(seconds):
    longest = 1000 * max(seconds, default=0)
    return f"{len(seconds)}, {1000 * sum(seconds):.0f} ms in all, the longest {longest:.0f} ms"
