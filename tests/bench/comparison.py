"""Comparison: the CPU that a round costs here, against another checkout's, in alternating runs.

Both bots run in this Python, with its libraries, and meet this checkout's simulator and players.
"""

from statistics import median

from tests.bench import crowd, load
from tests.bench.figures import aim, line, percentile, spread
from tests.bench.rig import run_all
from tests.harness.process import ROOT

SECONDS, REPEATS = 32, 3
TARGET = 0.85


def report(tiny, *, against=None, seconds=SECONDS, tables=load.TABLES, repeats=REPEATS):
    if against is None:
        return ["Not run: give another checkout with --against."]
    timetable = crowd.Timetable(seconds)
    if tiny:
        timetable, tables, repeats = crowd.ONE_ROUND, 1, 1
    turns = [load.measure(tables, timetable, checkout=each) for each in (against, ROOT) * repeats]
    runs = run_all(turns, at_once=tiny)
    pairs = list(zip(runs[::2], runs[1::2], strict=True))
    lines = [f"{tables} tables by buttons for {timetable.seconds:.0f} s, by turns with {against}"]
    for number, pair in enumerate(pairs, 1):
        for name, run in zip(("the other", "this one"), pair, strict=True):
            figure = (
                f"{run.cpu_ms_a_round:.1f} ms and "
                f"{percentile(run.tally.round_bytes, 0.5) / 1e3:.0f} kB a round, "
                f"pace {run.pace:.1%}, results {spread(run.tally.result_delays)}"
            )
            lines.append(line(f"{name}, run {number}", figure))
    ratios = sorted(ours.cpu_ms_a_round / theirs.cpu_ms_a_round for theirs, ours in pairs)
    figure = f"{median(ratios):.2f}× (from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    return [
        *lines,
        aim("CPU a round", figure, f"{TARGET}× or less", median(ratios) <= TARGET),
        *load.faults(*(ours.tally for _, ours in pairs)),
    ]
