"""Catches what a bot's listeners and commands raise, which discord.py would only log."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

import discord
from discord import app_commands
from discord.ext import commands


class BotErrors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.raised: list[BaseException] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Commands are watched even if the bot has a handler, which may only apologise."""
        with ExitStack() as stack:
            for wrapper in (app_commands.CommandInvokeError, commands.CommandInvokeError):
                stack.enter_context(mock.patch.object(wrapper, "__init__", self._noting(wrapper)))
            for logger in map(logging.getLogger, ("discord.ui", "discord.ext.tasks")):
                logger.addHandler(self)
                stack.callback(logger.removeHandler, self)
            yield

    def watch_listeners(self, bot: discord.Client) -> None:
        on_error = bot.on_error

        async def note_and_pass_on(event: str, /, *args: Any, **options: Any) -> None:
            self._note(sys.exception())
            await on_error(event, *args, **options)

        bot.on_error = note_and_pass_on  # type: ignore[method-assign]

    @contextmanager
    def expecting(self, kind: type[BaseException]) -> Iterator[None]:
        earlier = len(self.raised)
        yield
        others = [error for error in self.raised[earlier:] if not isinstance(error, kind)]
        if len(others) == len(self.raised) - earlier:
            raise AssertionError(f"The bot raised no {kind.__name__}")
        self.raised[earlier:] = others

    def emit(self, record: logging.LogRecord) -> None:
        self._note(record.exc_info[1] if record.exc_info else None)

    def _note(self, error: BaseException | None) -> None:
        if error is not None and error not in self.raised:
            self.raised.append(error)

    def _noting(self, wrapper: type[Exception]) -> Any:
        initialise = wrapper.__init__

        def initialise_and_note(error: Any, *args: Any) -> None:
            initialise(error, *args)
            self._note(error.original)

        return initialise_and_note
