"""Interactions whose `@original` is the table. Each can edit it, outside the global rate limit."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import discord

LIFETIME = 14 * 60.0
"""Discord allows 15 minutes, and counts any use after that towards a ban."""
KEPT = 3


class Token(NamedTuple):
    interaction: discord.Interaction
    message_id: int
    expires: float


class Tokens:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._tokens: deque[Token] = deque(maxlen=KEPT)

    def add(self, interaction: discord.Interaction, message_id: int, arrived: float) -> None:
        self._tokens.appendleft(Token(interaction, message_id, arrived + LIFETIME))

    def newest_for(self, message_id: int | None) -> Token | None:
        usable = (t for t in self._tokens if t.message_id == message_id and self._now() < t.expires)
        return next(usable, None)

    def drop(self, token: Token) -> None:
        if token in self._tokens:
            self._tokens.remove(token)

    def drop_up_to(self, token: Token) -> None:
        """Discord has disowned this one, so those older than it are not worth a try."""
        self._tokens = deque((t for t in self._tokens if t.expires > token.expires), maxlen=KEPT)
