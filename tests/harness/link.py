"""Moved to `bot.testing.link`."""

from bot.testing.link import *  # noqa: F403
