"""The table's message: posting it, editing it by a given route, and losing it."""

from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from ..display.buttons import DEAL, FLIP_CARD
from ..display.components import Content, ids_on
from ..store import Location
from ..table import events
from ..table.state import Ending
from .attachments import Outgoing, Pictures, pictures_on, stamp_of_edit
from .budget import Budget
from .changes import Changes
from .clock import stamp_of
from .failures import FAILURES, UNSURE, Trouble, trouble_of
from .fallback import Form, Route, Way
from .leftovers import Leftovers
from .live_table import LiveTable
from .requests import Requests
from .tokens import Tokens

DELETIONS_TO_END, DELETION_MEMORY = 3, 60.0
SEARCHED_MESSAGES = 25
_DISOWNED = (Trouble.TOKEN_DEAD, Trouble.NO_ACCESS, Trouble.FORBIDDEN)


class AnsweredElsewhereError(Exception):
    """Another process has already answered the command that would have opened this game."""


class Receipt(NamedTuple):
    sent: float
    stamp: int | None = None
    """Discord's time for the frame, if its reply gave one."""
    lost_a_picture: bool = False


class TableMessage:
    def __init__(
        self,
        location: Location,
        opener: discord.Interaction | None,
        *,
        live: LiveTable,
        channel: discord.PartialMessageable,
        requests: Requests,
        budget: Budget,
        leftovers: Leftovers,
        changes: Changes,
        save: Callable[[], Awaitable[object]],
        now: Callable[[], float],
    ) -> None:
        """The `opener` is answered with the lobby. A resumed game has none."""
        self.id = location.message_id
        self.may_have_newer = location.may_have_newer or (opener is None and self.id is None)
        """A process can stop, or a reply be lost, between posting and learning the new id."""
        self._bot_id = location.bot_id
        self._newest_id = self.id or location.game_id
        self._opener = opener
        self._opened = now()
        self._live = live
        self._channel = channel
        self._requests = requests
        self._budget = budget
        self._leftovers = leftovers
        self._changes = changes
        self._save = save
        self._now = now
        self._tokens = Tokens(now)
        self._pictures: Pictures = {}
        self._last_stamp = stamp_of(self._newest_id)
        self._deletions: deque[float] = deque(maxlen=DELETIONS_TO_END)

    @property
    def has_token(self) -> bool:
        return self._tokens.newest_for(self.id) is not None

    @property
    def is_awaited(self) -> bool:
        """Whether the interaction that started the game is still to be answered."""
        return self._opener is not None

    def is_table(self, message_id: int) -> bool:
        # A press on a new message can arrive before the reply that tells us its id.
        return message_id == self.id or (self.may_have_newer and message_id > self._newest_id)

    def offer_token(self, press: discord.Interaction, arrived: float) -> None:
        assert press.message is not None
        self._tokens.add(press, press.message.id, arrived)
        self._changes.announce()

    def deleted(self) -> None:
        """Someone else has deleted the table."""
        now = self._now()
        self._deletions.append(now)
        self.id = None
        if len(self._deletions) == DELETIONS_TO_END and now - self._deletions[0] < DELETION_MEMORY:
            self._live.apply(events.Abort(Ending.DELETED))
        self._live.apply(events.TableHidden())

    async def find_newer(self, patience: float) -> bool:
        """Take over a table that was posted without our learning its id, if there is one."""
        # Once the game is over, a newer table is the next game's.
        if self.may_have_newer and not self._opener and not self._live.is_over:
            await self._budget.wait(urgent=True)
            with suppress(*FAILURES):
                found = await self._requests.send(self._search(), patience=patience)
                self.may_have_newer = False
                if found and not self._live.is_over:
                    self._adopt(found)
                    return True
        return False

    async def send(self, content: Content, way: Way, patience: float) -> Receipt:
        """Raises one of `FAILURES`."""
        if way.route is not Route.NEW_MESSAGE:
            return await self._edit(content, way, patience)
        outgoing = Outgoing(content, {})
        if self._opener:
            receipt = await self._answer_opener(self._opener, outgoing, patience)
        else:
            receipt = await self._post(outgoing, patience)
        await self._save()
        return receipt

    async def _edit(self, content: Content, way: Way, patience: float) -> Receipt:
        assert self.id is not None
        edit: Callable[..., Coroutine[Any, Any, discord.Message]]
        token = self._tokens.newest_for(self.id) if way.route is Route.TOKEN else None
        if token:
            edit = token.interaction.edit_original_response
        else:
            edit = self._channel.get_partial_message(self.id).edit
            await self._budget.wait(urgent=True)
        outgoing = Outgoing(content, self._pictures if way.form is Form.KEEP else {})
        sent = self._now()
        try:
            message = await self._requests.send(
                edit(**outgoing.as_edit()), patience=patience, if_late=self._edit_landed_late
            )
        except FAILURES as error:
            trouble = trouble_of(error)
            if trouble in UNSURE:
                self._pictures = outgoing.kept  # They are there, whether or not it landed.
            if token and trouble in (Trouble.NO_ANSWER, Trouble.RATE_LIMITED):
                self._tokens.drop(token)
            elif (
                token
                and trouble in _DISOWNED
                and not (trouble is Trouble.FORBIDDEN and outgoing.files)
            ):
                self._tokens.drop_up_to(token)
            raise
        outgoing.release()
        stamp = stamp_of_edit(message, after=self._last_stamp)
        self._pictures, self._last_stamp = pictures_on(message), stamp or self._last_stamp
        return Receipt(sent, stamp, outgoing.lost_a_picture(self._pictures))

    async def _answer_opener(
        self, opener: discord.Interaction, outgoing: Outgoing, patience: float
    ) -> Receipt:
        sent, is_first_try = self._now(), not self.may_have_newer
        self.may_have_newer = True
        try:
            response = await self._requests.send(
                opener.response.send_message(**outgoing.as_new_message()),
                patience=patience,
                if_late=lambda response: self._post_landed_late(response.message_id),
            )
            message_id = response.message_id
        except FAILURES as error:
            trouble = trouble_of(error)
            if trouble is Trouble.PASSING:
                raise
            self._opener = None
            if trouble is not Trouble.ALREADY_ANSWERED:
                raise
            if is_first_try:
                if opener.type is discord.InteractionType.application_command:
                    raise AnsweredElsewhereError from None
                raise
            # The earlier try got through, though its reply did not.
            self._adopt(message_id := (await self._requests.send(opener.original_response())).id)
            self._live.apply(events.TableHidden())
        assert message_id is not None
        self._tokens.add(opener, message_id, self._opened)
        self._adopt(message_id)
        return Receipt(sent)

    async def _post(self, outgoing: Outgoing, patience: float) -> Receipt:
        was_unsure, self.may_have_newer = self.may_have_newer, True
        await self._save()
        await self._budget.wait(urgent=True)
        sent = self._now()
        try:
            message = await self._requests.send(
                self._channel.send(**outgoing.as_new_message()),
                patience=patience,
                if_late=lambda message: self._post_landed_late(message.id),
            )
        except FAILURES as error:
            self.may_have_newer = was_unsure or trouble_of(error) in UNSURE
            raise
        self._adopt(message.id)
        self._pictures = pictures_on(message)
        return Receipt(sent, stamp_of(message.id))

    def _adopt(self, message_id: int) -> None:
        old, self.id, self._newest_id = self.id, message_id, message_id
        self._opener, self.may_have_newer = None, False
        self._pictures, self._last_stamp = {}, stamp_of(message_id)
        if old != message_id:
            self._leftovers.add(old)
        self._changes.announce()

    async def _search(self) -> int | None:
        async for message in self._channel.history(limit=SEARCHED_MESSAGES):
            is_ours = message.id > self._newest_id and message.author.id == self._bot_id
            if is_ours and not ids_on(message).isdisjoint((DEAL, FLIP_CARD)):
                return message.id
        return None

    def _edit_landed_late(self, message: discord.Message) -> None:
        stamp = stamp_of_edit(message, after=0)
        overtaken = stamp is not None and stamp < self._last_stamp
        if message.id == self.id and not overtaken:
            self._pictures, self._last_stamp = pictures_on(message), stamp or self._last_stamp
            self._live.apply(events.TableHidden())

    def _post_landed_late(self, message_id: int | None) -> None:
        if message_id is None or message_id == self.id:
            return
        if self.id is None:
            self._adopt(message_id)
            self._live.apply(events.TableHidden())
        else:
            self._leftovers.add(message_id)
