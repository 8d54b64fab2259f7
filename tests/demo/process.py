"""The real `monos demo`, as a child of the test."""

import asyncio
import contextlib
import re
import subprocess
import sys
from dataclasses import dataclass

import psutil

from tests.harness.process import PATIENCE, scrubbed_environment


@dataclass
class Demo:
    process: asyncio.subprocess.Process
    url: str
    bot: psutil.Process

    async def ended(self):
        """Its exit code and error output. The bot shares that stream, so it has ended too."""
        _, errors = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return self.process.returncode, errors.decode()


async def start(folder, *arguments, **variables):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *arguments),
        cwd=folder,
        env=scrubbed_environment(folder) | {"TMPDIR": str(folder)} | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


@contextlib.asynccontextmanager
async def running_demo(folder, *arguments, **variables):
    process = await start(folder, *arguments, **variables)
    try:
        first_line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        url = re.search(r"http://\S+", first_line.decode())
        assert url, (await process.stderr.read()).decode()
        yield Demo(process, url[0], psutil.Process(process.pid).children(recursive=True)[-1])
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await asyncio.wait_for(process.communicate(), PATIENCE)
