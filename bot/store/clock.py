"""The time by which stored data expires."""

import discord


def unix_time() -> float:
    """Read through discord.py, whose clock `monos.testing` keeps in step with its own Discord."""
    return discord.utils.utcnow().timestamp()
