"""The one loop: tries strategies until a frame shows, and learns from each failure."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from ..display.components import Content, DisplayFeatures, Picture
from .clock import DiscordClock, Moment
from .emoji import CardEmoji
from .failures import UNSURE, Failure, RequestError
from .fallback import STEP_NAMES, ContentLevel, Fallback, Route, Strategy
from .message import Message, Receipt

log = logging.getLogger(__name__)

EDIT_GAP = 1.0
LOOK_TIMEOUT = 2.0
MOVE_TRIES, MOVE_GAP = 3, 2.0
_TOKEN_SPENT = (Failure.TOKEN_DEAD, Failure.ALREADY_ANSWERED, Failure.FORBIDDEN, Failure.NO_ACCESS)
"""After these the interaction is not used again, which is remedy enough."""


class NowhereToShowError(Exception):
    """The channel has gone, or the message has and may not be posted again."""


@dataclass(frozen=True, slots=True)
class Frame:
    """What a message should show next."""

    draw: Callable[[DisplayFeatures], Content]
    """Called for each try, with what that try may use."""
    is_wanted: Callable[[], bool]
    may_post: bool = False
    is_timed: bool = False
    """People are timed from when it shows. So it looks as the frame before it did, waits for no
    pause that it can avoid, and is not sent again if it turns out to have shown."""
    longest_delay: float = inf
    """For a race: it is given up if it may have shown this long ago, or once all has been tried."""


class Shown(NamedTuple):
    message_id: int
    content: Content
    features: DisplayFeatures
    moment: Moment
    delay: float
    """How much earlier a try that seemed to fail may have shown it."""
    lost_a_picture: bool
    """Only a timed frame is reported in this state. Showing it again mends it."""


class Sender:
    """Shows frames in one message. What it learns applies to that message alone."""

    def __init__(
        self,
        message: Message,
        emoji: CardEmoji,
        clock: DiscordClock,
        now: Callable[[], float],
        name: str,
    ) -> None:
        self.message = message
        self.fallback = Fallback()
        self._access = message.channel.access
        self._emoji = emoji
        self._clock = clock
        self._now = now
        self._name = f"{name} in channel {message.channel.id}"
        self._features = self._available_features()
        self._names_are_blocked = False
        self._next_turn = now()
        self._move_tries = 0
        self._steps_logged: set[str] = set()

    @property
    def posts_every_frame(self) -> bool:
        return self.fallback.settled.route is Route.NEW_MESSAGE

    @property
    def wants_move(self) -> bool:
        return self._move_tries > 0

    @property
    def wants_redraw(self) -> bool:
        """The message has gained or lost the permission for its pictures."""
        return self._features.picture != self._access.can_attach

    def move(self) -> None:
        """Make a new message of the next frame that may be posted, or else edit as before."""
        self._move_tries = MOVE_TRIES

    async def wait_for_turn(self) -> None:
        if (early := self._next_turn - self._now()) > 0:
            await asyncio.sleep(early)

    async def show(self, frame: Frame) -> Shown | None:
        """None if the frame is no longer wanted, has no route left, or would be too late.

        Raises `NowhereToShowError` or `AnsweredElsewhereError`.
        """
        tried: set[Strategy] = set()
        may_have_shown = inf
        while frame.is_wanted():
            if not frame.is_timed:
                await self._catch_up()
            strategy, began = self._next_strategy(frame), self._now()
            if strategy is None or began - may_have_shown > frame.longest_delay:
                break
            features = self._features_for(strategy)
            content = frame.draw(features)
            outcome = await self._try(frame, content, strategy)
            if isinstance(outcome, Receipt):
                is_settled = not (outcome.lost_a_picture or self.fallback.successes_needed)
                if is_settled or frame.is_timed:
                    return self._shown(outcome, content, features, may_have_shown)
            elif outcome in UNSURE:
                may_have_shown = min(may_have_shown, began)
            if frame.is_timed and strategy not in tried:
                tried.add(strategy)
            elif frame.longest_delay < inf:
                break
            else:
                await self.wait_for_turn()
        return None

    async def _catch_up(self) -> None:
        """Take up whatever would change how the message looks, or which it is."""
        self.fallback = self.fallback.stepped_up(self._now())
        if await self.message.look_for_successor():
            self._move_tries = 0
        self._features = self._available_features()

    def _available_features(self) -> DisplayFeatures:
        return DisplayFeatures(self._emoji.current, self._access.can_attach)

    def _features_for(self, strategy: Strategy) -> DisplayFeatures:
        level, available = strategy.level, self._features
        return DisplayFeatures(
            emoji=available.emoji if level.has_emoji else {},
            picture=available.picture and level.has_pictures and self._access.can_attach,
            names=not self._names_are_blocked,
        )

    def _next_strategy(self, frame: Frame) -> Strategy | None:
        routes = self.message.routes(may_post=frame.may_post)
        is_moving = self._move_tries and Route.NEW_MESSAGE in routes
        return self.fallback.next_strategy([Route.NEW_MESSAGE] if is_moving else routes)

    async def _try(self, frame: Frame, content: Content, strategy: Strategy) -> Receipt | Failure:
        message_id, began = self.message.id, self._now()
        is_posting = strategy.route is Route.NEW_MESSAGE
        is_move = is_posting and self._move_tries > 0 and message_id is not None
        try:
            receipt = await self.message.send(content, strategy, self.fallback.timeout(began))
        except RequestError as error:
            log.info("%s was not shown (%s).", self._name, error)
            failure = error.failure
        else:
            # Where a move may not be posted, drawing the message again does for it.
            self._move_tries = self._move_tries if frame.is_timed and not is_posting else 0
            return self._worked(receipt, strategy, began)
        self._move_tries -= is_move
        is_replaced = message_id != self.message.id
        if not (is_replaced or self._remedy(failure, strategy, content) or is_move):
            self.fallback = self.fallback.failed(strategy, failure, began, self._now())
        gap = MOVE_GAP if is_move else EDIT_GAP
        self._next_turn = began + max(self.fallback.pause(self._now()), gap)
        if frame.is_timed and failure in UNSURE:
            # Sending it again would restart the clock on something that people have already seen.
            timeout = min(LOOK_TIMEOUT, frame.longest_delay / 2)
            if landed := await self.message.look_for_edit(began, timeout):
                return self._worked(landed, strategy, began)
        return failure

    def _worked(self, receipt: Receipt, strategy: Strategy, began: float) -> Receipt:
        self._next_turn = receipt.sent + EDIT_GAP
        if receipt.lost_a_picture:
            self.fallback = self.fallback.failed(strategy, Failure.PICTURE_LOST, began, self._now())
            return receipt
        self.fallback, step = self.fallback.worked(strategy, self._now())
        if step:
            self._log_step(step)
            if not strategy.level.has_emoji:
                self._emoji.recheck()
        return receipt

    def _remedy(self, failure: Failure, strategy: Strategy, content: Content) -> bool:
        """Deal with a failure that has one clear remedy. False for any other."""
        is_posting = strategy.route is Route.NEW_MESSAGE
        match failure:
            case Failure.CHANNEL_GONE:
                raise NowhereToShowError
            case Failure.MESSAGE_GONE if not is_posting:
                self.message.deleted()
            case Failure.TEXT_BLOCKED if not self._names_are_blocked:
                self._names_are_blocked = True
            case Failure.FORBIDDEN if any(isinstance(part, Picture) for part in content):
                self._access.refused(failure, "attach_files")
                if not self._access.can_attach:
                    self._log_step(STEP_NAMES[ContentLevel.TEXT])
            case Failure.FORBIDDEN | Failure.NO_ACCESS if strategy.route is not Route.TOKEN:
                self._access.refused(failure, "send_messages" if is_posting else "view_channel")
            case _:
                return failure in _TOKEN_SPENT
        return True

    def _shown(
        self, receipt: Receipt, content: Content, features: DisplayFeatures, may_have_shown: float
    ) -> Shown:
        returned = self._now()
        moment = self._clock.note_edit(receipt.sent, returned, receipt.stamp)
        # The estimate can run late, so it is capped at the time that the reply arrived.
        delay = max(min(moment.at, returned) - may_have_shown, 0.0)
        return Shown(receipt.message_id, content, features, moment, delay, receipt.lost_a_picture)

    def _log_step(self, step: str) -> None:
        if step not in self._steps_logged:
            self._steps_logged.add(step)
            log.warning("%s has stepped down to %s.", self._name, step)
