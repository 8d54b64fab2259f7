"""One try at showing a frame: when it may be made, and what is learnt from it."""

import asyncio
import logging
from collections.abc import Callable, Collection

from ..display.components import Content
from ..display.message import board_in
from ..display.wording import DisplayFeatures
from .access import Access
from .card_emoji import EmojiKeeper
from .failures import FAILURES, Trouble, summary, trouble_of
from .fallback import STEPS, Fallback, Form, Route, Way
from .table_message import Receipt, TableMessage

log = logging.getLogger(__name__)

EDIT_GAP = 1.0
_INTERACTION_SPENT = (
    Trouble.TOKEN_DEAD,
    Trouble.ALREADY_ANSWERED,
    Trouble.FORBIDDEN,
    Trouble.NO_ACCESS,
)
"""After these the interaction is not used again, which is remedy enough."""


class NowhereToShowError(Exception):
    """The channel has gone, or the table has and may not be posted again."""


class FrameSender:
    def __init__(
        self,
        channel_id: int,
        *,
        message: TableMessage,
        access: Access,
        emoji: EmojiKeeper,
        now: Callable[[], float],
    ) -> None:
        self._channel_id = channel_id
        self._message = message
        self._access = access
        self._emoji = emoji
        self._now = now
        self._fallback = Fallback()
        self._next_turn = now()
        self._names_are_blocked = False
        self._steps_logged: set[str] = set()

    @property
    def posts_every_frame(self) -> bool:
        return self._fallback.settled.route is Route.NEW_MESSAGE

    @property
    def is_on_trial(self) -> bool:
        """The frame must be sent again, to prove a way before a flip relies on it."""
        return self._fallback.proofs_due > 0

    def step_up_if_due(self) -> None:
        self._fallback = self._fallback.stepped_up(self._now())

    def next_way(self, routes: Collection[Route]) -> Way | None:
        return self._fallback.next_way(routes)

    def allowed(self, wanted: DisplayFeatures, way: Way) -> DisplayFeatures:
        return DisplayFeatures(
            emoji=wanted.emoji if way.form.has_emoji else {},
            picture=wanted.picture and way.form.has_pictures and self._access.can_attach,
            names=not self._names_are_blocked,
        )

    async def wait_for_turn(self) -> None:
        if (early := self._next_turn - self._now()) > 0:
            await asyncio.sleep(early)

    async def send(self, content: Content, way: Way, *, is_optional: bool) -> Receipt | Trouble:
        """The failure of an optional post, such as a move, is no reason to step down."""
        message_id, began = self._message.id, self._now()
        try:
            receipt = await self._message.send(content, way, self._fallback.patience(began))
        except FAILURES as error:
            log.info(
                "The table in channel %d was not shown (%s).", self._channel_id, summary(error)
            )
            trouble = trouble_of(error)
            is_stale = message_id != self._message.id
            if not (is_stale or self._remedy(trouble, way, content) or is_optional):
                self._fallback = self._fallback.failed(way, trouble, began, self._now())
            self._next_turn = began + max(self._fallback.pause(self._now()), EDIT_GAP)
            return trouble
        self._next_turn = receipt.sent + EDIT_GAP
        if receipt.lost_a_picture:
            self._fallback = self._fallback.failed(way, Trouble.PICTURE_LOST, began, self._now())
        else:
            self.worked(way)
        return receipt

    def worked(self, way: Way) -> None:
        self._fallback, step = self._fallback.worked(way, self._now())
        if step:
            self._log_step(step)
            if not way.form.has_emoji:
                self._emoji.recheck()

    def _remedy(self, trouble: Trouble, way: Way, content: Content) -> bool:
        """Deal with a trouble that has one clear remedy. False for any other."""
        is_posting = way.route is Route.NEW_MESSAGE
        match trouble:
            case Trouble.CHANNEL_GONE:
                raise NowhereToShowError
            case Trouble.MESSAGE_GONE if not is_posting:
                self._message.deleted()
            case Trouble.TEXT_BLOCKED if not self._names_are_blocked:
                self._names_are_blocked = True
            case Trouble.FORBIDDEN if board_in(content):
                self._access.refused(trouble, "attach_files")
                if not self._access.can_attach:
                    self._log_step(STEPS[Form.TEXT])
            case Trouble.FORBIDDEN | Trouble.NO_ACCESS if way.route is not Route.TOKEN:
                self._access.refused(trouble, "send_messages" if is_posting else "view_channel")
            case _:
                return trouble in _INTERACTION_SPENT
        return True

    def _log_step(self, step: str) -> None:
        if step not in self._steps_logged:
            self._steps_logged.add(step)
            log.warning("The table in channel %d has stepped down to %s.", self._channel_id, step)
