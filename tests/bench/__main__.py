"""Runs the benchmarks, on loopback only, and prints each figure beside its target.

Each bot's process id goes to stderr as its load begins, for `py-spy record --pid`.
It exits 1 if anything was wrong, as opposed to slow.
"""

import argparse
import importlib
import inspect
import platform
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

import psutil

from tests.bench.figures import WRONG
from tests.harness import loopback

ROWS = {
    "frames": ("Frame time", "scenes"),
    "posters": ("Recaps, cards and reviews", "posters"),
    "fairness": ("Fair verdicts", "fairness"),
    "decks": ("The decks", "decks"),
    "even": ("Even matches", "even"),
    "load": ("Load", "load"),
    "far": ("Far away", "far"),
    "daily": ("The daily challenge at midnight", "daily"),
    "comparison": ("Against another checkout", "comparison"),
    "overhead": ("Overhead", "overhead"),
    "growth": ("Growth", "growth"),
    "start": ("Start", "start"),
}
SIZES = {
    "seconds": "how long each table plays (load, far, daily, comparison, overhead, growth)",
    "tables": "how many tables play (load, daily, comparison, overhead, growth, start)",
    "repeats": "how often to repeat (load, comparison, overhead, start)",
    "people": "in place of 1,000 people at midnight (daily)",
    "games": "in place of 10,000 games one after another (growth)",
    "stored": "in place of 100,000 stored games (growth)",
}


def main():
    options = _options()
    loopback.install()
    sys.stdout.reconfigure(errors="replace")
    print(_machine(), flush=True)
    names, is_wrong = options.names or list(ROWS), False
    reports = [_report(name, options) for name in names]
    with ThreadPoolExecutor(len(names)) as threads:
        if options.tiny:
            print("A tiny run, with all its rows at once: its speeds mean nothing.")
            reports = [threads.submit(report).result for report in reports]
        for name, report in zip(names, reports, strict=True):
            print(f"\n## {ROWS[name][0]}", flush=True)
            text = "\n".join(report())
            print(text, flush=True)
            is_wrong |= WRONG in text
    return int(is_wrong)


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--tiny", action="store_true", help="only check that the benchmarks work")
    parser.add_argument("--against", type=_checkout, metavar="FOLDER", help="for the comparison")
    for name, meaning in SIZES.items():
        parser.add_argument(f"--{name}", type=_positive, metavar="N", help=meaning)
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in ROWS]:
        parser.error(f"there is no benchmark {unknown[0]}: choose from {', '.join(ROWS)}")
    return options


def _positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _checkout(text):
    if not Path(text, "bot", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of Monos")
    return Path(text).resolve()


def _report(name, options):
    """A row's report, ready to call, with the options that were given and that it takes."""
    report = importlib.import_module(f"tests.bench.{ROWS[name][1]}").report
    taken = {*SIZES, "against"} & inspect.signature(report).parameters.keys()
    return partial(report, options.tiny, **{n: size for n in taken if (size := vars(options)[n])})


def _machine():
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = model[1]
    busy, memory = psutil.cpu_percent(0.5), psutil.virtual_memory().total / 2**30
    return (
        f"{processor}, {psutil.cpu_count()} cores ({busy:.0f}% busy beforehand), "
        f"{memory:.0f} GiB; {platform.system()} {platform.release()}; "
        f"Python {platform.python_version()}, discord.py {version('discord.py')}\n"
        "Discord is simulated, on this machine. The generator is that simulator and its players."
    )


if __name__ == "__main__":
    sys.exit(main())
