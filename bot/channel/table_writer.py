"""A table's one writer: saves each frame, shows it, and reports back how that went."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import assert_never

from ..backoff import Backoff
from ..display.components import Content, Picture
from ..display.message import board_in, content_of
from ..display.notices import Notice
from ..display.wording import DisplayFeatures
from ..table import events
from ..table.rounds import LATEST_FLIP
from ..table.state import Between, Ended, Ending, Lobby, Paused, Round, Table
from .access import Access
from .card_emoji import EmojiKeeper
from .changes import Changes
from .clock import DiscordClock
from .failures import FAILURES, UNSURE, Trouble, summary, trouble_of
from .fallback import Fallback, Route, Way
from .live_table import LiveTable
from .notices import Notices
from .table_message import Receipt, TableMessage

log = logging.getLogger(__name__)

EDIT_GAP, LONGEST_GAP = 1.0, 4.0
MOVE_TRIES = 3
LONGEST_WITHOUT_MESSAGE = 30.0
WORTH_POSTING = (Ending.WON, Ending.CRASHED, Ending.DELETED)
"""With its message gone, an ended game posts another only if it has something to tell."""


class NowhereToShowError(Exception):
    """The channel has gone, or the table has and may not be posted again."""


class TableWriter:
    def __init__(
        self,
        channel_id: int,
        *,
        live: LiveTable,
        message: TableMessage,
        access: Access,
        notices: Notices,
        emoji: EmojiKeeper,
        clock: DiscordClock,
        changes: Changes,
        save: Callable[[], Awaitable[object]],
        now: Callable[[], float],
        on_constant_reposts: Callable[[], None],
    ) -> None:
        self._channel_id = channel_id
        self._live = live
        self._message = message
        self._access = access
        self._notices = notices
        self._emoji = emoji
        self._clock = clock
        self._changes = changes
        self._save = save
        self._now = now
        self._on_constant_reposts = on_constant_reposts
        self._fallback = Fallback()
        self._backoff = Backoff(EDIT_GAP, LONGEST_GAP)
        self._next_edit = now()
        self._move_tries = 0
        self._shown_frame: int | None = None
        # A flip looks as the frame before it did, so these change only outside a round.
        self._features = DisplayFeatures()
        self._notice = Notice()
        self._board: Picture | None = None

    def move(self) -> None:
        """Post the table again, once any open round has ended: sooner would void it."""
        self._move_tries = MOVE_TRIES
        self._changes.announce()

    async def run(self) -> None:
        """Show frames until the game is over."""
        while not self._live.is_over:
            await self._changes.until(lambda: self._has_work() or self._live.is_over)
            await self._write()

    async def show_last_frame(self) -> None:
        """With no route open, only a win waits for one."""
        is_win = self._live.table.phase == Ended(Ending.WON)
        while self._is_behind() and (self._routes() or is_win):
            await self._changes.until(self._routes)
            await self._write()

    def _is_behind(self) -> bool:
        return self._live.table.frame != self._shown_frame

    def _has_work(self) -> bool:
        if isinstance(self._live.table.phase, Round):
            return self._is_behind()
        is_moving = self._move_tries > 0 and self._access.bar_to_posting is None
        is_due = self._is_behind() or is_moving or self._looks_out_of_date()
        return is_due and (self._message.id is None or bool(self._routes()))

    def _looks_out_of_date(self) -> bool:
        has_news = self._notices.has_news(self._live.table)
        return has_news or self._features.picture != self._access.can_attach

    def _routes(self) -> list[Route]:
        """The routes that are open to the current frame."""
        phase, message = self._live.table.phase, self._message
        can_post = message.is_awaited or self._access.bar_to_posting is None
        match phase:
            case Round():
                can_post = can_post and self._fallback.settled.route is Route.NEW_MESSAGE
            case Ended(ending):
                is_news = ending in WORTH_POSTING or message.is_awaited
                can_post = can_post and (is_news or message.id is not None)
            case Lobby() | Between() | Paused():
                pass
            case _:
                assert_never(phase)
        if message.id is None or (can_post and self._move_tries):
            return [Route.NEW_MESSAGE] if can_post else []
        is_open = (message.has_token, self._access.can_edit, can_post)
        return [route for route, is_so in zip(Route, is_open, strict=True) if is_so]

    async def _write(self) -> None:
        if (early := self._next_edit - self._now()) > 0:
            await asyncio.sleep(early)
        if not self._has_work():
            return
        if not self._is_behind():
            # The new frame moves things, so the wait for the next flip starts again.
            self._live.apply(events.TableHidden())
        table = self._live.table
        await self._save()
        if isinstance(table.phase, Round):
            await self._show_flip(table)
        else:
            await self._show(table)

    async def _show(self, table: Table) -> None:
        self._fallback = self._fallback.stepped_up(self._now())
        if self._access.can_edit and await self._message.find_newer(LONGEST_GAP):
            self._move_tries = 0
        self._features = replace(
            self._features, emoji=self._emoji.current, picture=self._access.can_attach
        )
        self._notice, self._board = self._notices.for_frame(table), None
        if (way := self._fallback.next_way(self._routes())) is None:
            if self._message.id is None:
                await self._wait_for_leave_to_post()
            return
        outcome = await self._try(table, way)
        if way.route is Route.NEW_MESSAGE:
            self._move_tries = 0 if isinstance(outcome, Receipt) else max(self._move_tries - 1, 0)
        if isinstance(outcome, Receipt) and not (
            outcome.lost_a_picture or self._fallback.proofs_due
        ):
            self._clock.note_edit(outcome.sent, self._now(), outcome.stamp)
            self._shown_frame = table.frame
            self._live.apply(events.Shown(table.frame))

    async def _wait_for_leave_to_post(self) -> None:
        """Not for long, since a game that nobody can see still holds its channel."""
        try:
            async with asyncio.timeout(LONGEST_WITHOUT_MESSAGE):
                await self._changes.until(lambda: self._routes() or self._live.is_over)
        except TimeoutError:
            raise NowhereToShowError from None

    async def _show_flip(self, table: Table) -> None:
        """The ways are tried at once, one after another. The round opens when one works."""
        may_have_shown = None
        tried: set[Way] = set()
        while self._live.table.frame == table.frame:
            way, sent = self._fallback.next_way(self._routes()), self._now()
            is_too_late = may_have_shown is not None and sent - may_have_shown > LATEST_FLIP
            if way is None or is_too_late:
                break
            outcome = await self._try(table, way)
            if isinstance(outcome, Receipt):
                await self._open_round(table, outcome, may_have_shown)
                return
            if outcome in UNSURE and may_have_shown is None:
                may_have_shown = sent
            if way in tried:
                break
            tried.add(way)
        self._live.apply(events.FlipFailed(table.frame))

    async def _open_round(self, table: Table, receipt: Receipt, first_sent: float | None) -> None:
        returned = self._now()
        opening = self._clock.note_edit(receipt.sent, returned, receipt.stamp)
        # The estimate can run late, so cap it at the time that the edit's reply arrived.
        delay = 0.0 if first_sent is None else min(opening.at, returned) - first_sent
        self._shown_frame = table.frame
        self._live.apply(events.FlipShown(table.frame, opening, delay))
        # The round can be played from its buttons meanwhile, so this does not open it again.
        if receipt.lost_a_picture and (way := self._fallback.next_way(self._routes())):
            await self._try(table, way)

    async def _try(self, table: Table, way: Way) -> Receipt | Trouble:
        content = self._content(table, way)
        message_id, began = self._message.id, self._now()
        try:
            receipt = await self._message.send(content, way, self._fallback.patience(began))
        except FAILURES as error:
            log.info(
                "The table in channel %d was not shown (%s).", self._channel_id, summary(error)
            )
            trouble = trouble_of(error)
            self._next_edit = self._now() + EDIT_GAP
            if trouble is Trouble.PASSING:
                self._next_edit = began + self._backoff.next_wait()
            elif trouble is Trouble.NO_ANSWER:
                self._next_edit = began
            if message_id == self._message.id:
                self._learn(trouble, way, began, has_pictures=board_in(content) is not None)
            return trouble
        self._backoff.reset()
        self._next_edit, self._board = receipt.sent + EDIT_GAP, board_in(content)
        if receipt.lost_a_picture:
            self._fallback = self._fallback.failed(way, Trouble.PICTURE_LOST, began, self._now())
        else:
            self._worked(way)
        return receipt

    def _content(self, table: Table, way: Way) -> Content:
        features = DisplayFeatures(
            emoji=self._features.emoji if way.form.has_emoji else {},
            picture=self._features.picture and self._access.can_attach and way.form.has_pictures,
            names=self._features.names,
        )
        return content_of(table, features, self._notice, self._board)

    def _worked(self, way: Way) -> None:
        self._fallback, step = self._fallback.worked(way, self._now())
        if step:
            log.warning("The table in channel %d has stepped down to %s.", self._channel_id, step)
            if not way.form.has_emoji:
                self._emoji.recheck()
            if way.route is Route.NEW_MESSAGE:
                self._on_constant_reposts()

    def _learn(self, trouble: Trouble, way: Way, began: float, *, has_pictures: bool) -> None:
        """A trouble with one clear remedy gets that. Any other is a step on the way down."""
        match trouble:
            case Trouble.CHANNEL_GONE:
                raise NowhereToShowError
            case Trouble.MESSAGE_GONE if way.route is not Route.NEW_MESSAGE:
                self._message.deleted()
            case Trouble.TOKEN_DEAD | Trouble.ALREADY_ANSWERED:
                pass  # The message has dropped that interaction.
            case Trouble.TEXT_BLOCKED if self._features.names:
                self._features, self._board = replace(self._features, names=False), None
            case Trouble.FORBIDDEN if has_pictures:
                self._access.refused(trouble, "attach_files")
            case Trouble.FORBIDDEN | Trouble.NO_ACCESS if way.route is not Route.TOKEN:
                is_posting = way.route is Route.NEW_MESSAGE
                self._access.refused(trouble, "send_messages" if is_posting else "view_channel")
            case Trouble.FORBIDDEN | Trouble.NO_ACCESS:
                pass  # As for a dead token.
            case _:
                self._fallback = self._fallback.failed(way, trouble, began, self._now())
