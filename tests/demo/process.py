"""The real `monos demo`, as a child of the test."""

import asyncio
import contextlib
import json
import re
import subprocess
import sys
from dataclasses import dataclass

import aiohttp
import psutil

from tests.harness.process import PATIENCE, scrubbed_environment


@dataclass
class DemoProcess:
    process: asyncio.subprocess.Process
    url: str
    bot: psutil.Process

    async def ended(self):
        """Its exit code and error output. The bot shares that stream, so it has ended too."""
        _, errors = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return self.process.returncode, errors.decode()


async def wait_for_the_lobby(demo):
    async with aiohttp.ClientSession() as http, asyncio.timeout(PATIENCE):
        tab = await http.ws_connect(f"{demo.url}socket", origin=demo.url.rstrip("/"))
        while "monos:deal" not in (changes := await tab.receive_str()):
            assert json.loads(changes).get("status") != "stopped"


async def start(folder, *arguments, command=(sys.executable, "-m", "bot"), **variables):
    return await asyncio.create_subprocess_exec(
        *(*command, "demo", "--no-browser", *arguments),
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
        yield DemoProcess(process, url[0], psutil.Process(process.pid).children(recursive=True)[-1])
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await asyncio.wait_for(process.communicate(), PATIENCE)
