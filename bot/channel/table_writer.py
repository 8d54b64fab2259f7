"""A table's one writer: saves each frame, shows it, and tells the table how that went."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import assert_never

from ..display.components import Picture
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
from .failures import UNSURE, Trouble
from .fallback import Route, Way
from .frame_sender import FrameSender, NowhereToShowError
from .live_table import LiveTable
from .notices import Notices
from .table_message import Receipt, TableMessage

MOVE_TRIES = 3
LONGEST_WITHOUT_MESSAGE = 30.0
WORTH_POSTING = (Ending.WON, Ending.CRASHED, Ending.DELETED)
"""With its message gone, an ended game posts another only if it has something to tell."""


class TableWriter:
    def __init__(
        self,
        *,
        live: LiveTable,
        message: TableMessage,
        sender: FrameSender,
        access: Access,
        notices: Notices,
        emoji: EmojiKeeper,
        clock: DiscordClock,
        changes: Changes,
        save: Callable[[], Awaitable[object]],
        now: Callable[[], float],
    ) -> None:
        self._live = live
        self._message = message
        self._sender = sender
        self._access = access
        self._notices = notices
        self._emoji = emoji
        self._clock = clock
        self._changes = changes
        self._save = save
        self._now = now
        self._move_tries = 0
        self._shown_frame: int | None = None
        # A flip looks as the frame before it did, so these change only outside a round.
        self._features = DisplayFeatures()
        self._notice = Notice()
        self._board: Picture | None = None

    @property
    def is_behind(self) -> bool:
        return self._live.table.frame != self._shown_frame

    def move(self) -> None:
        """Post the table again, once any open round has ended: sooner would void it.

        Where it may not be posted it is only drawn again, which finds out if it was deleted.
        """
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
        while self.is_behind and (self._routes() or is_win):
            await self._changes.until(self._routes)
            await self._write()

    def _has_work(self) -> bool:
        if isinstance(self._live.table.phase, Round):
            return self.is_behind
        is_due = self.is_behind or self._move_tries > 0 or self._looks_out_of_date()
        return is_due and (self._message.id is None or bool(self._routes()))

    def _looks_out_of_date(self) -> bool:
        has_news = self._notices.has_news(self._live.table)
        return has_news or self._features.picture != self._access.can_attach

    def _routes(self) -> list[Route]:
        """The routes that are open to the current frame."""
        may_post = self._may_post()
        if self._message.id is None or (may_post and self._move_tries):
            return [Route.NEW_MESSAGE] if may_post else []
        is_open = {
            Route.TOKEN: self._message.has_token,
            Route.CHANNEL: self._access.can_edit,
            Route.NEW_MESSAGE: may_post,
        }
        return [route for route in Route if is_open[route]]

    def _may_post(self) -> bool:
        if self._message.is_awaited:
            return True
        if self._access.bar_to_posting:
            return False
        match phase := self._live.table.phase:
            case Round():
                return self._sender.posts_every_frame
            case Ended(ending):
                return ending in WORTH_POSTING or self._message.id is not None
            case Lobby() | Between() | Paused():
                return True
        assert_never(phase)

    async def _write(self) -> None:
        await self._sender.wait_for_turn()
        if not self._has_work():
            return
        if not self.is_behind:
            # The new frame moves things, so the wait for the next flip starts again.
            self._live.apply(events.TableHidden())
        table = self._live.table
        await self._save()
        if isinstance(table.phase, Round):
            await self._show_flip(table)
        else:
            await self._show(table)

    async def _show(self, table: Table) -> None:
        self._sender.step_up_if_due()
        if self._access.can_read and await self._message.find_newer():
            self._move_tries = 0
        self._features = DisplayFeatures(self._emoji.current, self._access.can_attach)
        self._notice, self._board = self._notices.for_frame(table), None
        if (way := self._sender.next_way(self._routes())) is None:
            if self._message.id is None:
                await self._wait_for_leave_to_post()
            return
        is_move = self._move_tries > 0 and self._message.id is not None
        outcome = await self._send(
            table, way, is_optional=is_move and way.route is Route.NEW_MESSAGE
        )
        if is_move or way.route is Route.NEW_MESSAGE:
            self._move_tries = 0 if isinstance(outcome, Receipt) else max(self._move_tries - 1, 0)
        if isinstance(outcome, Trouble) or outcome.lost_a_picture or self._sender.is_on_trial:
            return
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
        """The ways are tried with no pause between them. The round opens when one works."""
        may_have_shown = None
        tried: set[Way] = set()
        while self._live.table.frame == table.frame:
            way, sent = self._sender.next_way(self._routes()), self._now()
            is_too_late = may_have_shown is not None and sent - may_have_shown > LATEST_FLIP
            if way is None or is_too_late:
                break
            outcome = await self._send_flip(table, way)
            if isinstance(outcome, Receipt):
                await self._open_round(table, outcome, may_have_shown)
                return
            if outcome in UNSURE and may_have_shown is None:
                may_have_shown = sent
            if way in tried:
                break
            tried.add(way)
        self._live.apply(events.FlipFailed(table.frame))

    async def _send_flip(self, table: Table, way: Way) -> Receipt | Trouble:
        sent = self._now()
        outcome = await self._send(table, way)
        # Sending it again would restart the clock for a question that players had already seen.
        if outcome in UNSURE and (
            landed := await self._message.look_for_edit(sent, may_read=self._access.can_read)
        ):
            self._sender.worked(way)
            return landed
        return outcome

    async def _open_round(self, table: Table, receipt: Receipt, first_sent: float | None) -> None:
        returned = self._now()
        opening = self._clock.note_edit(receipt.sent, returned, receipt.stamp)
        # The estimate can run late, so cap it at the time that the edit's reply arrived.
        delay = 0.0 if first_sent is None else min(opening.at, returned) - first_sent
        self._shown_frame = table.frame
        self._live.apply(events.FlipShown(table.frame, opening, delay))
        # The round can be played from its buttons meanwhile, so this does not open it again.
        if receipt.lost_a_picture and (way := self._sender.next_way(self._routes())):
            await self._send(table, way)

    async def _send(
        self, table: Table, way: Way, *, is_optional: bool = False
    ) -> Receipt | Trouble:
        features = self._sender.allowed(self._features, way)
        content = content_of(table, features, self._notice, self._board)
        outcome = await self._sender.send(content, way, is_optional=is_optional)
        if isinstance(outcome, Receipt):
            self._board = board_in(content)
        elif outcome is Trouble.TEXT_BLOCKED:
            self._board = None
        return outcome
