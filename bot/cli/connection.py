"""Reaching Discord, or the address that stands in for it, and explaining why that failed."""

import asyncio
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from yarl import URL

from ..discord_internals import api_url, redirect
from ..exits import ExitCode, SettingsError, SetupError
from ..settings import HOW_TO_GET_A_TOKEN, Settings

ANSWER_SECONDS = 15

NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)

_AUTHENTICATION_FAILED = 4004
_INVALID_SHARD, _SHARDING_REQUIRED = 4010, 4011
_USUAL_ADVICE = (
    "Check the network, https://discordstatus.com and any DISCORD_API_URL, then try again."
)


async def log_in(client: discord.Client, settings: Settings) -> discord.AppInfo:
    """Log in over REST, which opens no gateway connection, and return the application."""
    token = settings.require_token()
    if settings.discord_api_url and settings.discord_gateway_url:
        api, gateway = URL(settings.discord_api_url), URL(settings.discord_gateway_url)
        connector = aiohttp.TCPConnector(limit=0, resolver=_OnlyHosts(api, gateway))
        redirect(client, api, gateway, connector)
    with explained_failures():
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await client.login(token)
        except (KeyError, TypeError) as error:
            # discord.py takes any 200 for Discord's JSON, even a hotel's sign-in page.
            raise _unreachable("something else answered") from error
    assert client.application is not None
    return client.application


@contextmanager
def explained_failures() -> Iterator[None]:
    """Turn a failure to talk to Discord into a `SetupError`."""
    try:
        yield
    except discord.LoginFailure as error:
        raise token_rejected() from error
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise token_rejected() from error
        if error.code in (_INVALID_SHARD, _SHARDING_REQUIRED):
            raise SettingsError(
                "Discord refused these shards. Raise SHARD_COUNT, or leave it and SHARD_IDS unset."
            ) from error
        raise _unreachable(f"the gateway closed with code {error.code}") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise _unreachable("its certificate cannot be verified", _certificate_advice()) from error
    except NETWORK_ERRORS as error:
        raise _unreachable(describe(error)) from error


def describe(error: Exception) -> str:
    """A network error in a few words, without the body of any reply."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(error).__name__


def token_rejected() -> SetupError:
    return SetupError(
        ExitCode.TOKEN_REJECTED,
        "Discord rejected DISCORD_TOKEN. It may have been reset, or be the client secret or the "
        f"public key instead. To get a new one:\n{HOW_TO_GET_A_TOKEN}",
    )


def _unreachable(reason: str, advice: str = _USUAL_ADVICE) -> SetupError:
    return SetupError(
        ExitCode.DISCORD_UNREACHABLE, f"Cannot reach Discord at {api_url()}: {reason}. {advice}"
    )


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


class _OnlyHosts(aiohttp.ThreadedResolver):
    """Looks up no other name, so that neither a redirect nor a picture's URL leads to Discord."""

    def __init__(self, *addresses: URL) -> None:
        super().__init__()
        self._hosts = {address.raw_host for address in addresses}

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> "list[aiohttp.abc.ResolveResult]":
        if host not in self._hosts:
            raise OSError(None, f"{host} is not in DISCORD_API_URL or DISCORD_GATEWAY_URL")
        return await super().resolve(host, port, family)
