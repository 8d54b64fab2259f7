"""The table's message: posting it, editing it by the best route, and losing it."""

from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import discord

from ..display.buttons import DEAL, FLIP_CARD
from ..display.components import ids_on
from ..display.message import Frame
from ..table import events
from ..table.state import Ending, Round
from .live import LiveGame
from .requests import FAILURES, NO_MENTIONS, Requests

TOKEN_LIFETIME = 14 * 60.0
DELETIONS_TO_END, DELETION_MEMORY = 3, 60.0
SEARCHED_MESSAGES = 25


class Token(NamedTuple):
    """An interaction whose `@original` is the table, so that it can edit outside the rate limit."""

    interaction: discord.Interaction
    message_id: int
    expires: float


class Post:
    def __init__(
        self, game: LiveGame, requests: Requests, opener: discord.Interaction | None
    ) -> None:
        self.wanted = game.place.message_id is None
        """Whether the next frame must go into a new message."""
        self.unwanted: list[int] = []
        """Our messages that are no longer in use, and are still to be deleted."""
        self.tokens_work = True
        self._game = game
        self._requests = requests
        self._opener = opener
        self._token: Token | None = None
        self._move_asked = False
        # A process can stop, or a reply be lost, between posting and learning the message's id.
        self._may_exist = opener is None and self.wanted
        self._newest_id = game.place.message_id or game.place.game_id
        self._last_edit: datetime | None = None
        self._deletions: deque[float] = deque(maxlen=DELETIONS_TO_END)

    def is_table(self, message_id: int) -> bool:
        # A press on a new message can arrive before the reply that tells us its id.
        being_posted = self.wanted and message_id > self._newest_id
        return message_id == self._game.place.message_id or being_posted

    def offer_token(self, press: discord.Interaction, arrived: float) -> None:
        assert press.message is not None
        self._token = Token(press, press.message.id, arrived + TOKEN_LIFETIME)
        self._game.notify()

    def drop_token(self, token: Token) -> None:
        if self._token is token:
            self._token = None

    @property
    def token(self) -> Token | None:
        token = self._token
        if token is None or self.wanted or not self.tokens_work:
            return None
        fresh = self._game.services.now() < token.expires
        return token if fresh and token.message_id == self._game.place.message_id else None

    @property
    def is_reachable(self) -> bool:
        """Once the channel route is forbidden it is left alone, and only a token will do."""
        return self.wanted or bool(self.token) or "view_channel" not in self._game.table.missing

    @property
    def is_awaited(self) -> bool:
        """Whether the interaction that started the game is still to be answered."""
        return self._opener is not None

    @property
    def is_due_to_move(self) -> bool:
        """A move waits for the round to end, or it would be a way to void one."""
        return self._move_asked and not isinstance(self._game.table.phase, Round)

    def ask_to_move(self) -> None:
        self._move_asked = True
        self._game.notify()

    def replace(self) -> None:
        self.wanted, self._move_asked = True, False
        self._game.apply(events.TableHidden())

    def deleted(self) -> None:
        """Someone else has deleted the table."""
        now = self._game.services.now()
        self._deletions.append(now)
        self._game.relocate(message_id=None)
        self.replace()
        if len(self._deletions) == DELETIONS_TO_END and now - self._deletions[0] < DELETION_MEMORY:
            self._game.apply(events.Abort(Ending.DELETED))

    async def edit(self, frame: Frame, token: Token | None) -> datetime | None:
        """Returns Discord's time for the edit. The channel route needs a turn in the budget."""
        edit: Callable[..., Coroutine[Any, Any, discord.Message]]
        if token:
            edit = token.interaction.edit_original_response
        else:
            assert self._game.place.message_id is not None
            edit = self._game.channel.get_partial_message(self._game.place.message_id).edit
        request = edit(view=frame.view, attachments=frame.files, allowed_mentions=NO_MENTIONS)
        message = await self._requests.send(request, self._edit_landed_late)
        self._last_edit = message.edited_at
        return message.edited_at

    async def create(self, frame: Frame) -> bool:
        """Post a new table. False if one turned out to be there, still in need of this frame."""
        searching, self._may_exist = self._may_exist, True
        # Once the game is over, a newer table is the next game's.
        if searching and not self._game.is_over and (found := await self._search()):
            self._adopt(found)
            return False
        if self._opener:
            opener, self._opener = self._opener, None
            got = self._game.services.now()
            response = await self._requests.send(
                opener.response.send_message(view=frame.view, allowed_mentions=NO_MENTIONS),
                lambda response: self._post_landed_late(response.message_id),
            )
            assert response.message_id is not None
            self._token = Token(opener, response.message_id, got + TOKEN_LIFETIME)
            self._adopt(response.message_id)
        else:
            await self._game.services.budget.wait(urgent=True)
            message = await self._requests.send(
                self._game.channel.send(
                    view=frame.view, files=frame.files, allowed_mentions=NO_MENTIONS
                ),
                lambda message: self._post_landed_late(message.id),
            )
            self._adopt(message.id)
        return True

    def discard(self, message_id: int | None) -> None:
        if message_id is not None:
            self.unwanted.append(message_id)
            self._game.notify()

    async def tidy(self) -> None:
        """One try each: a leftover message does no harm, since its presses are refused."""
        while self.unwanted:
            await self._game.services.budget.wait(urgent=False)
            message = self._game.channel.get_partial_message(self.unwanted.pop())
            with suppress(*FAILURES):
                await self._requests.send(message.delete())

    def _adopt(self, message_id: int) -> None:
        place = self._game.place
        self.discard(place.overflow_id)
        if place.message_id != message_id:
            self.discard(place.message_id)
        self.wanted = self._may_exist = False
        self._newest_id = message_id
        self._game.relocate(message_id=message_id, overflow_id=None, reactions={})

    async def _search(self) -> int | None:
        async def find() -> int | None:
            async for message in self._game.channel.history(limit=SEARCHED_MESSAGES):
                if message.id > self._newest_id and self._is_table_in_play(message):
                    return message.id
            return None

        await self._game.services.budget.wait(urgent=True)
        with suppress(discord.Forbidden):
            return await self._requests.send(find())
        return None

    def _is_table_in_play(self, message: discord.Message) -> bool:
        is_ours = message.author.id == self._game.place.bot_id
        return is_ours and not ids_on(message).isdisjoint((DEAL, FLIP_CARD))

    def _edit_landed_late(self, message: discord.Message) -> None:
        ours, last = message.edited_at, self._last_edit
        overtaken = ours is not None and last is not None and ours < last
        if message.id == self._game.place.message_id and not overtaken:
            self._game.apply(events.TableHidden())

    def _post_landed_late(self, message_id: int | None) -> None:
        if message_id is None or message_id == self._game.place.message_id:
            return
        if self.wanted:
            self._adopt(message_id)
            self._game.apply(events.TableHidden())
        else:
            self.discard(message_id)
