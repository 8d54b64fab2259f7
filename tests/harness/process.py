"""Runs the real `monos run` as a child process, against a `Server`."""

import asyncio
import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import Self, TypeVar

from bot.simulator import Server
from tests.harness import loopback

T = TypeVar("T")

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60.0
MONOS_RUN = ("bot", "run")
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "LANG", "TMPDIR", "TEMP", "TMP")


def data_folders(folder: Path) -> dict[str, str]:
    """The variables that move the user's data folder into `folder`, on any system."""
    names = ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA")
    return dict.fromkeys(names, str(folder))


def scrubbed_environment(folder: Path) -> dict[str, str]:
    """For a Python child that has no settings, lives in `folder` and can reach only loopback."""
    startup = folder / ".startup"
    if not startup.exists():
        startup.mkdir(parents=True)
        shutil.copy(loopback.__file__, startup / "sitecustomize.py")
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **data_folders(folder),
        "HOME": str(folder),
        "USERPROFILE": str(folder),
        "PYTHONPATH": os.pathsep.join([str(startup), str(ROOT)]),
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
    }


class BotProcess:
    """Started on entering, and killed and reaped on leaving. `settings` join its environment.

    Its database is SQLite in `folder`, so a second one given the same folder is a restart.
    `module` is what follows `python -m`.
    """

    def __init__(
        self, server: Server, folder: Path, module: Sequence[str] = MONOS_RUN, **settings: str
    ) -> None:
        self._module = module
        self._server = server
        self._folder = folder
        self._settings = {
            "DISCORD_TOKEN": server.token,
            "DISCORD_API_URL": server.api_url,
            "DISCORD_GATEWAY_URL": server.gateway_url,
            "DATABASE_URL": f"sqlite:///{(folder / 'monos.db').as_posix()}",
            **settings,
        }
        self._output = bytearray()

    async def __aenter__(self) -> Self:
        # The server may not yet have noticed that an earlier process has gone.
        self._since = self._server.gateway.identifies
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *self._module),
            cwd=self._folder,
            env=scrubbed_environment(self._folder) | self._settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.pid = self._child.pid
        self._ended = asyncio.create_task(self._follow())
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        await self.kill()
        if error:
            error.add_note(f"The bot's output:\n{self.output}")

    @property
    def output(self) -> str:
        """All that it has printed so far, on either stream."""
        return self._output.decode(errors="replace")

    @property
    def returncode(self) -> int | None:
        return self._child.returncode

    async def connected(self, shard: int = 0) -> None:
        await self.until(self._server.gateway.connected(shard, since=self._since))

    async def until(self, awaited: Awaitable[T], seconds: float = PATIENCE) -> T:
        """Wait for something that needs the bot, failing at once if the bot exits."""
        wanted = asyncio.ensure_future(awaited)
        try:
            both = (wanted, self._ended)
            await asyncio.wait(both, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if wanted.done():
                return wanted.result()
            if self._ended.done():
                raise ChildProcessError(f"The bot exited with code {self.returncode}")
            raise TimeoutError(f"Still waiting for the bot after {seconds} s")
        finally:
            wanted.cancel()

    async def wait(self, seconds: float = PATIENCE) -> int:
        """Its exit code, once it has ended and all its output has been read."""
        return await asyncio.wait_for(asyncio.shield(self._ended), seconds)

    async def terminate(self, seconds: float = PATIENCE) -> int:
        """Send SIGTERM, and wait. On Windows this is the same as `kill`."""
        with contextlib.suppress(ProcessLookupError):
            self._child.terminate()
        return await self.wait(seconds)

    async def kill(self) -> int:
        with contextlib.suppress(ProcessLookupError):
            self._child.kill()
        return await self.wait()

    async def _follow(self) -> int:
        while self._child.stdout and (chunk := await self._child.stdout.read(1 << 16)):
            self._output += chunk
        return await self._child.wait()
