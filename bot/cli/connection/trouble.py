"""What each failure to reach Discord means, and the one loop that waits it out."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from math import inf
from typing import TypeVar

import aiohttp
import discord
from pydantic_core import from_json

from ...backoff import Backoff
from ...discord_internals import SOCKET_CLOSED, api_url
from ...exits import ExitCode, SettingsError, SetupError
from ...settings import HOW_TO_GET_A_TOKEN

log = logging.getLogger(__name__)

T = TypeVar("T")

ANSWER_SECONDS = 15
FIRST_RETRY, SLOWEST_RETRY = 0.25, 60.0
STEADY = 8.0
"""A try that lasted this long was no flood, so the back-off starts again after it."""

_AUTHENTICATION_FAILED = 4004
_INVALID_SHARD, _SHARDING_REQUIRED = 4010, 4011
_USUAL_ADVICE = "Check the network, https://discordstatus.com, and any proxy or DISCORD_API_URL."


class UnreachableError(SetupError):
    """`wait` is one that Discord named. A `cure` is given where waiting is unlikely to help."""

    def __init__(self, reason: str, *, wait: float = 0.0, cure: str | None = None) -> None:
        advice = cure or (f"It asks for a wait of {wait:.0f} s." if wait else _USUAL_ADVICE)
        super().__init__(
            ExitCode.DISCORD_UNREACHABLE, f"Cannot reach Discord at {api_url()}: {reason}. {advice}"
        )
        self.reason, self.wait, self.cure = reason, wait, cure


async def persist(purpose: str, step: Callable[[], Awaitable[T]], timeout: float = inf) -> T:
    """Try the step until it works, or raises an error that is not Discord's or the network's.

    With a `timeout` it gives up after that long, or at once if the failure needs a cure. It never
    gives up on a wait that Discord has named, since the restart would disobey it.
    """
    now, backoff = asyncio.get_running_loop().time, Backoff(FIRST_RETRY, SLOWEST_RETRY)
    deadline = now() + timeout
    while True:
        began = now()
        try:
            with explained_failures():
                return await step()
        except UnreachableError as error:
            if error.wait:
                deadline = now() + error.wait + timeout
            if now() >= deadline or (error.cure and timeout < inf):
                raise
            level = logging.WARNING
            if now() - began > STEADY:
                level = logging.INFO
                backoff.reset()
            wait = max(backoff.next_wait(), error.wait)
            log.log(level, "Waiting to %s (%s). Next try in %g s.", purpose, error.reason, wait)
        await asyncio.sleep(wait)


@contextmanager
def explained_failures() -> Iterator[None]:
    """Turn a failure to talk to Discord into a `SetupError`. None quotes a reply or a proxy."""
    try:
        yield
    except discord.LoginFailure as error:
        raise token_rejected() from error
    except SOCKET_CLOSED as error:
        raise _closed(getattr(error, "code", None)) from error
    except aiohttp.ClientConnectorCertificateError as error:
        cure = _certificate_advice()
        raise UnreachableError("its certificate cannot be verified", cure=cure) from error
    except discord.HTTPException as error:
        raise refusal(error.status, error.response.headers) from error
    except aiohttp.ClientResponseError as error:
        raise refusal(error.status, error.headers or {}) from error
    except TimeoutError as error:
        raise UnreachableError("no answer in time") from error
    except (OSError, aiohttp.ClientError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise UnreachableError(reason) from error


def refusal(status: int, headers: Mapping[str, str], body: bytes = b"") -> UnreachableError:
    """Discord names a wait in its JSON, and its front door in a header."""
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        cure = "Check the user and the password in HTTPS_PROXY or HTTP_PROXY."
        return UnreachableError("the proxy refused them", cure=cure)
    wait = 0.0
    with suppress(ValueError, LookupError):
        wait = float(headers["Retry-After"])
    with suppress(ValueError, LookupError, TypeError):
        wait = max(wait, float(from_json(body)["retry_after"]))
    return UnreachableError(f"HTTP {status}", wait=wait)


def token_rejected() -> SetupError:
    return SetupError(
        ExitCode.TOKEN_REJECTED,
        "Discord rejected DISCORD_TOKEN. It may have been reset, or be the client secret or the "
        f"public key instead. To get a new one:\n{HOW_TO_GET_A_TOKEN}",
    )


def _closed(code: int | None) -> SetupError:
    if code == _AUTHENTICATION_FAILED:
        return token_rejected()
    if code in (_INVALID_SHARD, _SHARDING_REQUIRED):
        return SettingsError(
            "Discord refused these shards. Raise SHARD_COUNT, or leave it and SHARD_IDS unset."
        )
    return UnreachableError(f"the gateway closed{f' with code {code}' if code else ''}")


def _certificate_advice() -> str:
    if sys.platform == "darwin":
        return (
            "On macOS, the Python from python.org comes with no certificates. Open its folder in "
            'Applications, double-click "Install Certificates.command", then try again.'
        )
    return (
        "Check this machine's date, that it has root certificates (on Linux, the ca-certificates "
        "package), and that no proxy or antivirus is in the way."
    )
