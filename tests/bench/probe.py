"""Runs a discord.py program, and notes its event loop's lag and its garbage collections.

`python probe.py FILE MODULE [ARGUMENT ...]` adds lines of "kind time seconds" to FILE.
"""

import asyncio
import gc
import runpy
import sys
import time
from collections import defaultdict
from pathlib import Path

import discord

# Each sample costs the program a wake-up, so there are few. A stall this long cannot be missed.
INTERVAL = 0.05


def watch_loop(note):
    """Tell `note` how late each of a series of timers fires. Returns a way to stop."""
    loop = asyncio.get_running_loop()

    def fire(due):
        nonlocal timer
        now = time.perf_counter()
        note(max(0.0, now - due))
        timer = loop.call_later(INTERVAL, fire, now + INTERVAL)

    timer = loop.call_soon(fire, time.perf_counter())
    return lambda: timer.cancel()


def read(file, since, until):
    """The seconds noted in that time, by kind: "lag", or "gc" and a generation."""
    samples = defaultdict(list)
    # The last line may be half written.
    for line in file.read_text().split("\n")[:-1]:
        kind, moment, seconds = line.split()
        if since <= float(moment) <= until:
            samples[kind].append(float(seconds))
    return samples


def _install(file):
    lines = []
    began = flushed = 0.0

    def on_collection(phase, details):
        nonlocal began
        if phase == "start":
            began = time.perf_counter()
        else:
            lines.append(f"gc{details['generation']} {time.time()} {time.perf_counter() - began}\n")

    def on_lag(seconds):
        nonlocal lines, flushed
        now = time.time()
        lines.append(f"lag {now} {seconds}\n")
        if now - flushed > 0.25:
            written, lines, flushed = lines, [], now
            file.writelines(written)
            file.flush()

    login = discord.Client.login

    async def watched_login(client, token):
        gc.callbacks.append(on_collection)
        watch_loop(on_lag)
        await login(client, token)

    discord.Client.login = watched_login


if __name__ == "__main__":
    with Path(sys.argv[1]).open("w") as notes:
        _install(notes)
        del sys.argv[:2]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
