"""Growth: whether a round costs more with more tables, more games played or more games stored."""

import asyncio
import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import crowd, endurance, load, records
from tests.bench.figures import aim, line, none, per
from tests.bench.rig import run_all

SECONDS, GAMES, STORED, CHECKPOINTS = 60, 10_000, 100_000, 10
FLAT = 1.25
"""The most that a cost may grow and still be called flat, on a noisy machine."""
FLAT_MEMORY = 1.05
BOARDS = ("top", "month")
BYTES_A_GAME = 32
"""Less than keeping one id would take."""


def report(tiny, *, seconds=SECONDS, tables=load.TABLES, games=GAMES, stored=STORED):
    timetable = crowd.Timetable(seconds)
    if tiny:
        timetable, tables, games, stored = crowd.ONE_ROUND, 2, 2, 2
    runs = [
        load.measure(math.ceil(tables / 10), timetable),
        load.measure(tables, timetable),
        _with_stored_games(stored, tables, timetable),
        _one_after_another(games),
    ]
    few, many, (queries, burdened), checkpoints = run_all(runs, at_once=tiny)
    extra = per((many.usage.peak_bytes - few.usage.peak_bytes) / 1e3, many.tables - few.tables)
    return [
        f"{few.tables} against {many.tables} tables by buttons, for {timetable.seconds:.0f} s",
        *(_cost(f"{run.tables} tables", run) for run in (few, many)),
        _flat("CPU a round", few.cpu_ms_a_round, many.cpu_ms_a_round, "ms"),
        line("memory for a further table", f"{extra:.0f} kB"),
        f"{games:,} games one after another, in process on the virtual clock",
        *_describe_endurance(checkpoints),
        f"{queries['few']['games']:,} against {queries['many']['games']:,} stored games, on SQLite",
        *(
            _flat(name.removesuffix("_ms").replace("_", " a "), ms, queries["many"][name], "ms")
            for name, ms in queries["few"].items()
            if name.endswith("_ms")
        ),
        _flat("from all time to the month", *(queries["many"][f"{n}_ms"] for n in BOARDS), "ms"),
        _cost(f"{tables} tables on top of them", burdened),
        _flat("CPU a round, from empty", many.cpu_ms_a_round, burdened.cpu_ms_a_round, "ms"),
        _flat(
            "memory, from empty",
            *(r.usage.peak_bytes / 1e6 for r in (many, burdened)),
            "MB",
            FLAT_MEMORY,
        ),
        "All three runs over sockets",
        *load.faults(few.tally, many.tally, burdened.tally),
    ]


async def _with_stored_games(stored, tables, timetable):
    with TemporaryDirectory(prefix="monos-bench-") as folder:
        url = f"sqlite:///{Path(folder, 'monos.db').as_posix()}"
        queries = await records.measure(url, stored)
        return queries, await load.measure(tables, timetable, DATABASE_URL=url)


async def _one_after_another(games):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        measuring = process.submit(endurance.measure, games, min(games, CHECKPOINTS))
        return await asyncio.wrap_future(measuring)


def _describe_endurance(checkpoints):
    lines = [
        line(
            f"after {each.games:,} games",
            f"bot's objects {each.bot_bytes / 1e6:.1f} MB, "
            f"simulator's {each.simulator_bytes / 1e6:.1f} MB; "
            f"both: {each.resident_bytes / 1e6:.0f} MB RSS, {each.cpu_ms_a_round:.1f} ms a round",
        )
        for each in checkpoints
    ]
    # The bot's caches are bounded, but take some thousands of games to fill.
    first, half, last = checkpoints[0], checkpoints[(len(checkpoints) - 1) // 2], checkpoints[-1]
    kept = per(last.bot_bytes - half.bot_bytes, last.games - half.games)
    is_flat = kept <= BYTES_A_GAME
    return [
        *lines,
        _flat("CPU a round, first to last", first.cpu_ms_a_round, last.cpu_ms_a_round, "ms"),
        aim("kept a game, second half", f"{kept:.0f} bytes", f"{BYTES_A_GAME} or less", is_flat),
        none("tasks left behind", max(0, last.tasks - first.tasks)),
    ]


def _cost(name, run):
    memory = run.usage.peak_bytes / 1e6
    return line(name, f"{run.cpu_ms_a_round:.1f} ms a round, {memory:.0f} MB, pace {run.pace:.1%}")


def _flat(name, before, after, unit, most=FLAT):
    ratio = per(after, before)
    figure = f"{before:.2f} to {after:.2f} {unit}, {ratio:.2f}×"
    return aim(name, figure, f"flat ({most}× or less)", ratio <= most)
