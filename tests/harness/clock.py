"""Moved to `bot.testing.clock`."""

from bot.testing.clock import *  # noqa: F403
