"""A simulated Discord with its limits on, a bot in a child process, and meters on both."""

import asyncio
import gc
import shutil
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.simulator import Server, World
from tests.bench import probe
from tests.harness.process import MONOS_RUN, ROOT, BotProcess, scrubbed_environment

GLOBAL_LIMIT = 50
QUIET = 0.5


@dataclass
class Usage:
    """What a stretch of traffic cost. Times are in seconds."""

    seconds: float = 0.0
    bot_cpu: float = 0.0
    generator_cpu: float = 0.0
    peak_bytes: int = 0
    uploaded_bytes: int = 0
    requests: list = field(default_factory=list)
    generator_lag: list = field(default_factory=list)
    probe: dict = field(default_factory=dict)


class Rig:
    def __init__(self, server, folder):
        self.server = server
        self.world = server.world
        self.folder = folder

    @asynccontextmanager
    async def metered(self, module=MONOS_RUN, *, checkout=ROOT, **settings):
        """Launch a bot and let it settle. The `Usage` covers the block, and is whole after it."""
        notes, usage = self.folder / "probe.txt", Usage()
        # A copy, so that another checkout is measured by the same probe.
        probed = (Path(shutil.copy(probe.__file__, self.folder)).stem, str(notes), *module)
        path = scrubbed_environment(self.folder)["PYTHONPATH"]
        settings["PYTHONPATH"] = path.removesuffix(str(ROOT)) + str(checkout)
        settings["PYTHONDONTWRITEBYTECODE"] = "1"
        async with BotProcess(self.server, self.folder, probed, **settings) as bot:
            await bot.connected()
            await bot.until(self.quiet())
            print(f"[{module[0]} is process {bot.pid}]", file=sys.stderr, flush=True)
            child = psutil.Process(bot.pid)
            stop_watching = probe.watch_loop(usage.generator_lag.append)
            weighing = asyncio.create_task(_weigh(child, usage))
            began, logged, received = time.time(), len(self.world.log), self.server.bytes_received
            bot_cpu, generator_cpu = _cpu(child), time.thread_time()
            try:
                yield bot, usage
            finally:
                stop_watching()
                weighing.cancel()
            usage.seconds = time.time() - began
            usage.bot_cpu = _cpu(child) - bot_cpu
            usage.generator_cpu = time.thread_time() - generator_cpu
            usage.uploaded_bytes = self.server.bytes_received - received
            usage.requests = self.world.log[logged:]
            await asyncio.sleep(QUIET)  # For the probe's last lines.
            usage.probe = probe.read(notes, began, began + usage.seconds)
        if "Traceback" in bot.output:
            raise RuntimeError(f"The bot logged an error:\n{bot.output}")

    async def quiet(self):
        """A first start uploads the card emoji, which is no part of a round's cost."""
        while True:
            requests = len(self.world.log)
            await asyncio.sleep(QUIET)
            if len(self.world.log) == requests:
                return


@asynccontextmanager
async def rig():
    world = World()
    world.limits.per_second, world.limits.per_route = GLOBAL_LIMIT, True
    world.log = []
    # A full collection here would stall the server, and be blamed on the bot.
    thresholds = gc.get_threshold()
    gc.collect()
    gc.set_threshold(5_000, 5, 1_000_000)
    try:
        with TemporaryDirectory(prefix="monos-bench-") as folder:
            async with Server(world) as server:
                yield Rig(server, Path(folder))
    finally:
        gc.set_threshold(*thresholds)


def run_all(runs, *, at_once):
    """One after another, unless their speed is of no interest."""

    async def main():
        return await asyncio.gather(*runs) if at_once else [await run for run in runs]

    return asyncio.run(main())


def _cpu(process):
    times = process.cpu_times()
    return times.user + times.system


async def _weigh(process, usage):
    while True:
        usage.peak_bytes = max(usage.peak_bytes, process.memory_info().rss)
        await asyncio.sleep(0.25)
