"""Posting a table as a new message, once, though a reply may be lost or the process may stop."""

from collections.abc import Awaitable, Callable
from secrets import token_hex
from typing import NamedTuple

import discord

from ..display.buttons import DEAL, FLIP_CARD
from ..display.components import ids_on
from .attachments import Outgoing, Pictures, pictures_on
from .budget import Budget
from .failures import FAILURES, UNSURE, Trouble, trouble_of
from .requests import Requests

SEARCHED_MESSAGES = 25


class AnsweredElsewhereError(Exception):
    """Another process has already answered the command that would have opened this game."""


class Posted(NamedTuple):
    message_id: int
    is_current: bool
    """If not, the message may be from an earlier try, and show an earlier frame."""
    pictures: Pictures
    opener: discord.Interaction | None = None
    """The interaction that it answered, whose token can edit it."""


class Poster:
    def __init__(
        self,
        opener: discord.Interaction | None,
        *,
        may_have_posted: bool,
        bot_id: int,
        channel: discord.PartialMessageable,
        requests: Requests,
        budget: Budget,
        save: Callable[[], Awaitable[object]],
    ) -> None:
        """The `opener` is answered with the lobby. A resumed game has none."""
        self.may_have_posted = may_have_posted
        """A table may exist whose id is not known."""
        self._opener = opener
        self._bot_id = bot_id
        self._channel = channel
        self._requests = requests
        self._budget = budget
        self._save = save
        self._nonce = token_hex(8)
        """For some minutes, Discord answers a repeated nonce with the first message."""

    @property
    def is_awaited(self) -> bool:
        """Whether the interaction that started the game is still to be answered."""
        return self._opener is not None

    def finish(self) -> None:
        """The new table's id is known, so the next post is a different one."""
        self._opener, self.may_have_posted, self._nonce = None, False, token_hex(8)

    async def post(
        self, outgoing: Outgoing, patience: float, if_late: Callable[[int | None], None]
    ) -> Posted:
        """Raises one of `FAILURES`."""
        is_first_try, self.may_have_posted = not self.may_have_posted, True
        try:
            if self._opener:
                return await self._answer(self._opener, outgoing, patience, if_late, is_first_try)
            await self._save()
            await self._budget.wait(urgent=True)
            message = await self._requests.send(
                self._channel.send(**outgoing.as_new_message(), nonce=self._nonce),
                patience=patience,
                if_late=lambda message: if_late(message.id),
            )
        except FAILURES as error:
            if is_first_try and trouble_of(error) not in UNSURE:
                self.may_have_posted = False
            raise
        return Posted(message.id, is_first_try, pictures_on(message))

    async def search(self, after: int, patience: float) -> int | None:
        """A table in play that is newer than the message `after`. Raises one of `FAILURES`."""

        async def newest() -> int | None:
            async for message in self._channel.history(limit=SEARCHED_MESSAGES):
                is_ours = message.id > after and message.author.id == self._bot_id
                if is_ours and not ids_on(message).isdisjoint((DEAL, FLIP_CARD)):
                    return message.id
            return None

        await self._budget.wait(urgent=True)
        found = await self._requests.send(newest(), patience=patience)
        self.may_have_posted = False
        return found

    async def _answer(
        self,
        opener: discord.Interaction,
        outgoing: Outgoing,
        patience: float,
        if_late: Callable[[int | None], None],
        is_first_try: bool,
    ) -> Posted:
        try:
            response = await self._requests.send(
                opener.response.send_message(**outgoing.as_new_message()),
                patience=patience,
                if_late=lambda response: if_late(response.message_id),
            )
        except FAILURES as error:
            if (trouble := trouble_of(error)) is not Trouble.PASSING:
                self._opener = None
            if trouble is Trouble.ALREADY_ANSWERED and not is_first_try:
                # The earlier try got through, though its reply did not.
                message = await self._requests.send(opener.original_response())
                return Posted(message.id, False, {}, opener)
            # Only a command: a host's own handler may answer any press.
            is_command = opener.type is discord.InteractionType.application_command
            if trouble is Trouble.ALREADY_ANSWERED and is_command:
                raise AnsweredElsewhereError from None
            raise
        assert response.message_id is not None
        return Posted(response.message_id, True, {}, opener)
