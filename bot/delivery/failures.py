"""What each failed request means."""

from enum import Enum, auto

import aiohttp
import discord

LIBRARY_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise through no fault of ours. A timeout is an `OSError`."""


class Failure(Enum):
    TRANSIENT = auto()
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


UNSURE = (Failure.TRANSIENT, Failure.NO_ANSWER)
GONE = (Failure.MESSAGE_GONE, Failure.CHANNEL_GONE)

_THREAD_ARCHIVED = 50083
_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    160005: Failure.CHANNEL_GONE,  # A locked thread.
    10008: Failure.MESSAGE_GONE,
    30046: Failure.MESSAGE_STALE,  # Too many edits to a message over an hour old.
    _THREAD_ARCHIVED: Failure.MESSAGE_STALE,  # A new message reopens the thread.
    30010: Failure.REACTIONS_FULL,
    90001: Failure.REJECTED,  # A blocked reaction: a 403, but no permission would mend it.
    200000: Failure.TEXT_BLOCKED,
    20009: Failure.PICTURE_BLOCKED,
    50001: Failure.NO_ACCESS,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    50027: Failure.TOKEN_DEAD,
    40060: Failure.ALREADY_ANSWERED,
}
_BY_STATUS = {
    400: Failure.REJECTED,
    403: Failure.FORBIDDEN,
    413: Failure.PICTURE_BLOCKED,
    429: Failure.RATE_LIMITED,
}


class RequestError(Exception):
    """A failed request. Its text is safe to log, while the original's may hold a token."""

    def __init__(self, failure: Failure, summary: str) -> None:
        super().__init__(summary)
        self.failure = failure


def refusal(status: int, code: int) -> RequestError:
    if (status, code) == (403, _THREAD_ARCHIVED):
        failure = Failure.CHANNEL_GONE  # Archived, and locked as well.
    else:
        failure = _BY_CODE.get(code) or _BY_STATUS.get(status, Failure.TRANSIENT)
    return RequestError(failure, f"HTTP {status}, code {code}")


def classify(error: Exception) -> RequestError:
    """One of `LIBRARY_ERRORS`, as the rest of Monos knows it."""
    match error:
        case discord.HTTPException():
            return refusal(error.status, error.code)
        case discord.RateLimited():
            return refusal(429, 0)
        case TimeoutError():
            return RequestError(Failure.NO_ANSWER, "no answer")
    return RequestError(Failure.TRANSIENT, type(error).__name__)
