"""`monos doctor`: check the set-up, change nothing, and say what to do about each failure."""

import asyncio
import textwrap

import discord

from .. import store
from ..delivery import invite_link
from ..exits import ExitCode, SettingsError, SetupError
from ..settings import ENV_FILE, Settings, load_settings
from .application import refuse_other_commands
from .client import Client
from .connection import ANSWER_SECONDS, explained_failures, log_in
from .logs import start_logging


async def examine() -> ExitCode:
    """Print a line for each check, and return the exit code of the first that fails."""
    try:
        settings = load_settings()
    except SettingsError as error:
        return _failed("Settings", error)
    if settings.log_level != "DEBUG":
        settings.log_level = "ERROR"
    start_logging(settings)
    file = f" and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else f" (no {ENV_FILE} here)"
    _passed("Settings", f"read from the environment{file}")
    database = await _check_database(settings)
    async with Client(settings) as client:
        application = await _check_discord(client, settings)
    return database or application


async def _check_database(settings: Settings) -> ExitCode:
    try:
        return _passed("Database", await store.check(settings.database_url))
    except store.StoreError as error:
        return _failed("Database", SetupError(ExitCode.DATABASE, str(error)))


async def _check_discord(client: Client, settings: Settings) -> ExitCode:
    try:
        application = await log_in(client, settings)
    except SetupError as error:
        return _failed("Token", error)
    _passed("Token", f"accepted for {client.user}")
    try:
        with explained_failures():
            async with asyncio.timeout(ANSWER_SECONDS):
                await refuse_other_commands(client)
        _check_portal(application)
    except SetupError as error:
        code = _failed("Application", error)
    else:
        code = _passed("Application", f"{application.name} has no other commands")
    print(f"\nInvite the bot to a server: {invite_link(application.id)}")
    return code


def _check_portal(application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord sends this application's commands to a web address, so the bot would never "
            "see them. In the developer portal, clear the Interactions Endpoint URL."
        )
    if application.bot_require_code_grant:
        raise SettingsError(
            "The invite link will not work. On the developer portal's Bot page, switch off "
            "Requires OAuth2 Code Grant."
        )


def _passed(check: str, finding: str) -> ExitCode:
    print(f"ok      {check}: {finding}", flush=True)
    return ExitCode.OK


def _failed(check: str, error: SetupError) -> ExitCode:
    print("FAILED  " + textwrap.indent(f"{check}: {error}", " " * 8).lstrip(), flush=True)
    return error.code
