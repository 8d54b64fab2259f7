"""The bot's process, kept away from every real token, database and Discord."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from ..simulator import Server
from . import parent_watcher

# What Python itself may need in order to start. Nothing else is passed on, least of all a proxy.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "LANG", "LC_ALL")
_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MONOS_DEMO_FOLDER")
_SECONDS_TO_EXIT = 3


@asynccontextmanager
async def running_bot(discord: Server) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run the bot against `discord` in a temporary folder, and remove both afterwards."""
    with tempfile.TemporaryDirectory(prefix="monos-demo-", ignore_cleanup_errors=True) as folder:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            parent_watcher.__name__,
            cwd=folder,
            env=_environment(discord, Path(folder)),
            stdin=subprocess.PIPE,
            # The bot prints an invite link, which leads nowhere. Its log goes to standard error.
            stdout=subprocess.DEVNULL,
            # Ctrl+C is for the demo alone, which then stops the bot.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            yield process
        finally:
            await _stop(process)


def _environment(discord: Server, folder: Path) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(_FOLDERS, str(folder)),
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        "DISCORD_TOKEN": discord.token,
        "DISCORD_API_URL": discord.api_url,
        "DISCORD_GATEWAY_URL": discord.gateway_url,
        "DATABASE_URL": f"sqlite:///{(folder / 'monos.db').as_posix()}",
        "LOG_LEVEL": "WARNING",
    }


async def _stop(process: asyncio.subprocess.Process) -> None:
    assert process.stdin is not None
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), _SECONDS_TO_EXIT)
    except TimeoutError:
        process.kill()
        await process.wait()
