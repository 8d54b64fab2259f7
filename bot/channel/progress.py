"""What discord.py is doing with a request that has not returned.

It waits out rate limits and retries server errors in silence, and has no public way to say so.
This reads the suspended call's frames, which is one reason why discord.py's version is bounded.
"""

import asyncio
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

import discord


class Sending(NamedTuple):
    """It is on its way or has been answered, so cancelling it would hide whether it landed."""


class Queued(NamedTuple):
    """It waits behind other requests, and has not been sent."""


class WaitingOutLimit(NamedTuple):
    seconds: float
    is_global: bool


class Retrying(NamedTuple):
    """It met a server error or a reset, and will be sent again."""

    error: Exception


Progress: TypeAlias = Sending | Queued | WaitingOutLimit | Retrying


def progress_of(request: asyncio.Task[Any]) -> Progress:
    frames = list(_frames(request))
    names = [frame.f_code.co_name for frame in frames]
    if "request" not in names or "__aexit__" in names:
        return Sending()
    start = names.index("request")
    packages = {frame.f_globals["__name__"].partition(".")[0] for frame in frames[start + 1 :]}
    if not packages or not packages <= {"discord", "asyncio"} or "json_or_text" in names:
        return Sending()
    if names[start + 1 :] != ["sleep"]:
        return Queued()
    local = frames[start].f_locals
    response = local.get("response")
    if response is not None and response.status == 429:
        return WaitingOutLimit(frames[-1].f_locals["delay"], local.get("is_global", False))
    if response is None:
        return Retrying(ConnectionResetError())
    return Retrying(discord.DiscordServerError(response, local["data"]))


def queue_of(request: asyncio.Task[Any]) -> object:
    """Equal for requests that discord.py makes wait for each other."""
    for frame in _frames(request):
        if frame.f_code.co_name == "request":
            return frame.f_locals.get("bucket") or frame.f_locals.get("ratelimit")
    return None


def _frames(task: asyncio.Task[Any]) -> Iterator[FrameType]:
    coroutine: Any = task.get_coro()
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame
        coroutine = coroutine.cr_await
