"""Moved to `bot.testing.screen`."""

from bot.testing.screen import *  # noqa: F403
