"""A table's one writer: saves each frame, shows it, and reports back how that went."""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from ..display.message import frame_of
from ..display.wording import DisplayFeatures
from ..table import events
from ..table.between import LONGEST_UNSHOWN
from ..table.rounds import LATEST_FLIP
from ..table.state import Ended, Ending, Round, Table
from .live import LiveGame
from .permissions import bar_to_posting
from .post import Post, Token
from .requests import FAILURES, Trouble, summary, trouble_of
from .shard import Shard

log = logging.getLogger(__name__)

EDIT_GAP = 1.0
LONGEST_BACK_OFF = 16.0
LAST_FRAME_TRIES = 40
WORTH_POSTING = (Ended(Ending.WON), Ended(Ending.CRASHED), Ended(Ending.DELETED))


class _Attempt(NamedTuple):
    sent: float
    worked: bool
    edited_at: datetime | None = None


class Writer:
    def __init__(self, game: LiveGame, post: Post, shard: Shard) -> None:
        self._game = game
        self._post = post
        self._shard = shard
        self._now = game.services.now
        self._features = DisplayFeatures()
        self._emoji_work = True
        self._has_given_up = False
        self._done_with: int | None = None
        self._failures = 0
        self._next_edit = self._now()

    async def run(self) -> None:
        """Returns once the game is over and its last frame has shown, or never can."""
        while True:
            await self._game.until(lambda: self._has_work() or self._game.is_over)
            await self._wait_for_a_way_to_show_the_win()
            if self._game.is_over and not (self._has_work() and self._last_frame_can_show()):
                return
            await asyncio.sleep(max(0, self._next_edit - self._now()))
            if self._post.is_due_to_move:
                self._post.replace()
            table = await self._game.save()
            if isinstance(table.phase, Round):
                await self._show_flip(table)
            elif not self._game.is_over or self._last_frame_can_show():
                await self._show(table)

    async def _wait_for_a_way_to_show_the_win(self) -> None:
        table = self._game.table
        is_unshown = table.phase == Ended(Ending.WON) and table.frame != self._done_with
        if is_unshown and not (self._has_work() or self._has_given_up):
            await self._game.save()
            try:
                async with asyncio.timeout(LONGEST_UNSHOWN):
                    await self._game.until(self._has_work)
            except TimeoutError:
                self._give_up()

    def _has_work(self) -> bool:
        table = self._game.table
        if table.frame == self._done_with:
            return self._post.is_due_to_move and not self._game.is_over
        return self._post.is_reachable or isinstance(table.phase, Round)

    def _last_frame_can_show(self) -> bool:
        """With its message gone, an ended game posts another only if it has something to tell."""
        if self._has_given_up or self._failures >= LAST_FRAME_TRIES:
            return False
        is_news = self._game.table.phase in WORTH_POSTING
        return self._game.place.message_id is not None or is_news or self._post.is_awaited

    async def _show(self, table: Table) -> None:
        # Emoji change the size of buttons, so they come and go only outside a round.
        emoji = self._game.services.emoji.current if self._emoji_work else {}
        self._features = replace(self._features, emoji=emoji)
        if (await self._attempt(table, self._post.token)).worked:
            self._done_with = table.frame
            self._game.apply(events.Shown(table.frame))

    async def _show_flip(self, table: Table) -> None:
        """One try, one more at once on the channel route, and then the round is void."""
        first_sent = None
        for token in (self._post.token, None):
            current = self._game.table
            too_late = first_sent is not None and self._now() - first_sent > LATEST_FLIP
            forbidden = token is None and "view_channel" in current.missing
            if current.frame != table.frame or too_late or forbidden:
                break
            attempt = await self._attempt(replace(table, missing=current.missing), token)
            first_sent = attempt.sent if first_sent is None else first_sent
            if attempt.worked:
                self._done_with = table.frame
                stamp = round(attempt.edited_at.timestamp() * 1000) if attempt.edited_at else None
                shown = self._shard.flip_shown(table.frame, attempt.sent, self._now(), stamp)
                self._game.apply(replace(shown, delay=shown.delay + attempt.sent - first_sent))
                return
        self._game.apply(events.FlipFailed(table.frame))

    async def _attempt(self, table: Table, token: Token | None) -> _Attempt:
        if token is None and not self._post.wanted:
            await self._game.services.budget.wait(urgent=True)
        message_id, posting = self._game.place.message_id, self._post.wanted
        if posting and isinstance(table.phase, Round):
            return _Attempt(self._now(), worked=False)
        frame = frame_of(table, self._features)
        sent = self._now()
        try:
            if posting:
                attempt = _Attempt(sent, worked=await self._post.create(frame))
            else:
                attempt = _Attempt(sent, True, await self._post.edit(frame, token))
        except FAILURES as error:
            log.info("Table in channel %d: %s.", self._game.place.channel_id, summary(error))
            self._failures += 1
            back_off = min(EDIT_GAP * 2 ** (self._failures - 1), LONGEST_BACK_OFF)
            self._next_edit = self._now() + back_off
            if message_id == self._game.place.message_id:
                self._recover(trouble_of(error), token, posting, pictured=bool(frame.files))
            return _Attempt(sent, worked=False)
        self._failures, self._next_edit = 0, sent + EDIT_GAP
        if posting:
            await self._game.save()
        return attempt

    def _recover(
        self, trouble: Trouble, token: Token | None, posting: bool, *, pictured: bool
    ) -> None:
        """Change whatever might make the next try go better."""
        if token:
            self._post.drop_token(token)
        cannot_post = bar_to_posting(self._game.table.missing)
        match trouble:
            case Trouble.CHANNEL_GONE:
                self._give_up()
            case Trouble.MESSAGE_GONE if not posting:
                self._post.deleted()
            case Trouble.MESSAGE_STALE if not cannot_post:
                self._post.replace()
            case Trouble.FORBIDDEN if pictured and not (posting and cannot_post):
                self._game.blame_permission("attach_files")
            case Trouble.FORBIDDEN if posting and self._game.place.message_id:
                self._post.wanted = False
                self._game.blame_permission("send_messages")
            case Trouble.FORBIDDEN if posting:
                self._give_up()
            case Trouble.FORBIDDEN if token is None:
                self._game.blame_permission("view_channel")
            case Trouble.TEXT_BLOCKED:
                self._features = replace(self._features, names=False)
            case Trouble.PICTURE_BLOCKED:
                self._features = replace(self._features, picture=False)
            case Trouble.REJECTED if token:
                self._post.tokens_work = False
            case Trouble.REJECTED:
                log.warning("Discord rejected the table in channel %d.", self._game.channel.id)
                self._emoji_work = False
                self._game.services.emoji.doubt()

    def _give_up(self) -> None:
        self._has_given_up = True
        self._game.apply(events.Abort(Ending.UNREACHABLE))
