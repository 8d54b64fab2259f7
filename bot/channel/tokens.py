"""Interactions whose `@original` is the table. Each can edit it, outside the global rate limit."""

from collections.abc import Callable
from typing import NamedTuple

import discord

from .failures import Trouble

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
        self._tokens: list[Token] = []
        """The best first."""

    def add(self, interaction: discord.Interaction, message_id: int, arrived: float) -> None:
        token = Token(interaction, message_id, arrived + LIFETIME)
        self._tokens = [token, *self._tokens[: KEPT - 1]]

    def best_for(self, message_id: int | None) -> Token | None:
        usable = (t for t in self._tokens if t.message_id == message_id and self._now() < t.expires)
        return next(usable, None)

    def failed(self, token: Token, trouble: Trouble, *, had_files: bool) -> None:
        is_refused = trouble is Trouble.FORBIDDEN and not had_files
        if is_refused or trouble in (Trouble.TOKEN_DEAD, Trouble.NO_ACCESS):
            # Those older than it are not worth a try either.
            self._tokens = [other for other in self._tokens if other.expires > token.expires]
        elif trouble in (Trouble.NO_ANSWER, Trouble.RATE_LIMITED):
            # Its next request would wait behind this one.
            self._tokens.sort(key=lambda other: other is token)
