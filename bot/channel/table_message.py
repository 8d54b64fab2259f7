"""The table's message: which it is, showing a frame in it by a given way, and losing it."""

from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from ..display.components import Content
from ..store import Location
from ..table import events
from ..table.state import Ending
from .attachments import Outgoing, Pictures, fetch_original, pictures_on, stamp_of_edit
from .budget import Budget
from .changes import Changes
from .clock import stamp_of
from .failures import FAILURES, UNSURE, trouble_of
from .fallback import Form, Route, Way
from .leftovers import Leftovers
from .live_table import LiveTable
from .poster import Poster
from .requests import Requests
from .tokens import Tokens

DELETIONS_TO_END, DELETION_MEMORY = 3, 60.0
LOOK_PATIENCE, SEARCH_PATIENCE = 1.0, 4.0


class Receipt(NamedTuple):
    sent: float
    stamp: int | None = None
    """Discord's time for the frame, if its reply gave one."""
    lost_a_picture: bool = False


class TableMessage:
    def __init__(
        self,
        location: Location,
        poster: Poster,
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
        self.id = location.message_id
        self._newest_id = self.id or location.game_id
        self._poster = poster
        self._live = live
        self._channel = channel
        self._requests = requests
        self._budget = budget
        self._leftovers = leftovers
        self._changes = changes
        self._save = save
        self._now = now
        self._created = now()
        self._tokens = Tokens(now)
        self._pictures: Pictures = {}
        self._last_stamp = stamp_of(self._newest_id)
        self._deletions: deque[float] = deque(maxlen=DELETIONS_TO_END)

    @property
    def has_token(self) -> bool:
        return self._tokens.best_for(self.id) is not None

    @property
    def is_awaited(self) -> bool:
        return self._poster.is_awaited

    def is_table(self, message_id: int) -> bool:
        """Around a repost, a press can come from the old message, or beat the new one's id here."""
        is_newer = self._poster.may_have_posted and message_id > self._newest_id
        return message_id == self.id or is_newer or message_id in self._leftovers.ids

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

    async def find_newer(self) -> bool:
        """Take over a table that was posted without our learning its id, if there is one."""
        # Once the game is over, a newer table is the next game's.
        if self._poster.may_have_posted and not (self.is_awaited or self._live.is_over):
            with suppress(*FAILURES):
                found = await self._poster.search(self._newest_id, SEARCH_PATIENCE)
                if found and not self._live.is_over:
                    self._adopt(found)
                    return True
        return False

    async def send(self, content: Content, way: Way, patience: float) -> Receipt:
        """Raises one of `FAILURES`."""
        if way.route is Route.NEW_MESSAGE:
            return await self._post(content, patience)
        return await self._edit(content, way, patience)

    async def look_for_edit(self, sent: float, *, may_read: bool) -> Receipt | None:
        """Whether the last edit took effect after all, though it seemed to fail."""
        if token := self._tokens.best_for(self.id):
            fetch = fetch_original(token.interaction)
        elif self.id and may_read:
            await self._budget.wait(urgent=True)
            fetch = self._channel.fetch_message(self.id)
        else:
            return None
        with suppress(*FAILURES):
            message = await self._requests.send(fetch, patience=LOOK_PATIENCE)
            if stamp_of_edit(message, after=self._last_stamp):
                return Receipt(sent, self._note_edit(message))
        return None

    async def _post(self, content: Content, patience: float) -> Receipt:
        sent = self._now()
        posted = await self._poster.post(Outgoing(content, {}), patience, self._post_landed_late)
        if posted.opener:
            self._tokens.add(posted.opener, posted.message_id, self._created)
        self._adopt(posted.message_id)
        self._pictures = posted.pictures
        if not posted.is_current:
            self._live.apply(events.TableHidden())
        await self._save()
        return Receipt(sent, stamp_of(posted.message_id) if posted.is_current else None)

    async def _edit(self, content: Content, way: Way, patience: float) -> Receipt:
        assert self.id is not None
        edit: Callable[..., Coroutine[Any, Any, discord.Message]]
        if token := self._tokens.best_for(self.id) if way.route is Route.TOKEN else None:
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
            if trouble_of(error) in UNSURE:
                self._pictures = outgoing.kept  # They are there, whether or not it landed.
            if token:
                self._tokens.failed(token, trouble_of(error), had_files=bool(outgoing.files))
            raise
        outgoing.release()
        stamp = self._note_edit(message)
        return Receipt(sent, stamp, outgoing.lost_a_picture(self._pictures))

    def _note_edit(self, message: discord.Message) -> int | None:
        stamp = stamp_of_edit(message, after=self._last_stamp)
        self._pictures, self._last_stamp = pictures_on(message), stamp or self._last_stamp
        return stamp

    def _adopt(self, message_id: int) -> None:
        old, self.id, self._newest_id = self.id, message_id, message_id
        self._pictures, self._last_stamp = {}, stamp_of(message_id)
        self._poster.finish()
        if old != message_id:
            self._leftovers.add(old)
        self._changes.announce()

    def _edit_landed_late(self, message: discord.Message) -> None:
        stamp = stamp_of_edit(message, after=0)
        overtaken = stamp is not None and stamp <= self._last_stamp
        if message.id == self.id and not overtaken:
            self._note_edit(message)
            self._live.apply(events.TableHidden())

    def _post_landed_late(self, message_id: int | None) -> None:
        if message_id is None or message_id == self.id:
            return
        if self.id is None or (self._poster.may_have_posted and message_id > self._newest_id):
            self._adopt(message_id)
            self._live.apply(events.TableHidden())
        else:
            self._leftovers.add(message_id)
