"""What each failed request means."""

from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise through no fault of ours. A time-out is an `OSError`."""


class RateLimitedError(TimeoutError):
    """Discord asked for a longer wait than the request had time for."""


class Trouble(Enum):
    PASSING = auto()
    """A server error or a broken connection. The request may have taken effect."""
    NO_ANSWER = auto()
    """The request may have taken effect, or may yet."""
    RATE_LIMITED = auto()
    REJECTED = auto()
    PICTURE_LOST = auto()
    """The edit worked, but a picture that it should have kept is gone."""
    PICTURE_BLOCKED = auto()
    TEXT_BLOCKED = auto()
    FORBIDDEN = auto()
    NO_ACCESS = auto()
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    REACTIONS_FULL = auto()
    MESSAGE_STALE = auto()
    """It can no longer be edited, but a new one could be posted."""
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()


UNSURE = (Trouble.PASSING, Trouble.NO_ANSWER)

_THREAD_ARCHIVED = 50083
_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10004: Trouble.CHANNEL_GONE,
    160005: Trouble.CHANNEL_GONE,  # A locked thread.
    10008: Trouble.MESSAGE_GONE,
    30046: Trouble.MESSAGE_STALE,  # Too many edits to a message over an hour old.
    _THREAD_ARCHIVED: Trouble.MESSAGE_STALE,  # A new message reopens the thread.
    30010: Trouble.REACTIONS_FULL,
    90001: Trouble.REJECTED,  # A blocked reaction: a 403, but no permission would mend it.
    200000: Trouble.TEXT_BLOCKED,
    20009: Trouble.PICTURE_BLOCKED,
    50001: Trouble.NO_ACCESS,
    10015: Trouble.TOKEN_DEAD,
    10062: Trouble.TOKEN_DEAD,
    50027: Trouble.TOKEN_DEAD,
    40060: Trouble.ALREADY_ANSWERED,
}
_BY_STATUS = {
    400: Trouble.REJECTED,
    403: Trouble.FORBIDDEN,
    413: Trouble.PICTURE_BLOCKED,
    429: Trouble.RATE_LIMITED,
}


def trouble_of(error: Exception) -> Trouble:
    if isinstance(error, RateLimitedError | discord.RateLimited):
        return Trouble.RATE_LIMITED
    if isinstance(error, TimeoutError):
        return Trouble.NO_ANSWER
    if not isinstance(error, discord.HTTPException):
        return Trouble.PASSING
    if (error.status, error.code) == (403, _THREAD_ARCHIVED):
        return Trouble.CHANNEL_GONE  # Archived, and locked as well.
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Trouble.PASSING)


def summary(error: Exception) -> str:
    """For the log. An error's own text may hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
