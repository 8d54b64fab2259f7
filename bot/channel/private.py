"""Private messages with pictures. They take the same way down to text as a table does."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import discord

from ..display.components import Content
from ..display.wording import DisplayFeatures
from .attachments import Outgoing, fetch_original, pictures_on, stamp_of_edit
from .card_emoji import EmojiKeeper
from .clock import stamp_of
from .failures import FAILURES, UNSURE, Trouble, summary, trouble_of
from .fallback import Fallback, Form, Route, Way
from .requests import Requests
from .shards import Shards

log = logging.getLogger(__name__)

LONGEST_TRYING = 30.0
MOST_TRIES = 12
PAUSE_AFTER_ERROR = 1.0
LOOK_PATIENCE = 2.0
_HOPELESS = (Trouble.TOKEN_DEAD, Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE, Trouble.NO_ACCESS)


class PrivateEdit(NamedTuple):
    message_id: int
    stamp: int
    """Discord's time for the edit."""


class PrivateMessages:
    def __init__(
        self, requests: Requests, emoji: EmojiKeeper, shards: Shards, now: Callable[[], float]
    ) -> None:
        self._requests = requests
        self._emoji = emoji
        self._shards = shards
        self._now = now
        self._fallback = Fallback()
        """What the last message needed, so that the next does not start from the top."""

    async def show(
        self,
        interaction: discord.Interaction,
        content_for: Callable[[DisplayFeatures], Content],
        *,
        is_flip: bool = False,
    ) -> PrivateEdit | None:
        """Edit an acknowledged interaction's `@original`. None if there was no way to."""
        began = self._now()
        fallback = self._fallback if is_flip else self._fallback.stepped_up(began)
        # Only this message risks the step up. The others just learn when the next is due.
        self._fallback = replace(fallback, trying=fallback.settled, proofs_due=0)
        keepable = pictures_on(interaction.message)
        may_attach = interaction.app_permissions.attach_files
        first_shown = None
        for _ in range(MOST_TRIES):
            way = fallback.next_way([Route.TOKEN])
            if way is None or self._now() - began > LONGEST_TRYING:
                break
            emoji = self._emoji.current if way.form.has_emoji else {}
            content = content_for(DisplayFeatures(emoji, may_attach and way.form.has_pictures))
            outgoing = Outgoing(content, keepable if way.form is Form.KEEP else {})
            sent = self._now()
            shown, trouble = await self._edit(interaction, outgoing, fallback.patience(sent))
            first_shown = first_shown or shown
            if trouble is None:
                self._remember(fallback, way)
                break
            if trouble in _HOPELESS:
                break
            if trouble is Trouble.FORBIDDEN:  # This channel's trouble, not everyone's.
                if not outgoing.files:
                    break
                may_attach = False
            else:
                fallback = fallback.failed(way, trouble, sent, self._now())
            if trouble is Trouble.PASSING:
                await asyncio.sleep(PAUSE_AFTER_ERROR)
        return first_shown

    async def _edit(
        self, interaction: discord.Interaction, outgoing: Outgoing, patience: float
    ) -> tuple[PrivateEdit | None, Trouble | None]:
        asked, sent = stamp_of(interaction.id), self._now()
        # An edit can share the millisecond of its press, but comes after the message's last edit.
        last_edit = stamp_of_edit(interaction.message, after=0) if interaction.message else None
        after = max(asked - 1, last_edit or 0)
        edit = interaction.edit_original_response(**outgoing.as_edit())
        try:
            message = await self._requests.send(edit, patience=patience)
        except FAILURES as error:
            log.info("A private message could not be edited (%s).", summary(error))
            trouble = trouble_of(error)
            landed = await self._look(interaction, after) if trouble in UNSURE else None
            return landed, None if landed else trouble
        outgoing.release()
        clock = self._shards.of(interaction.guild_id or 0).clock
        stamp = clock.note_edit(sent, self._now(), stamp_of_edit(message, after=after)).stamp
        is_whole = not outgoing.lost_a_picture(pictures_on(message))
        return PrivateEdit(message.id, stamp or asked), None if is_whole else Trouble.PICTURE_LOST

    async def _look(self, interaction: discord.Interaction, after: int) -> PrivateEdit | None:
        """An edit with no answer may have landed, and sending it again would give it a new time."""
        with suppress(*FAILURES):
            message = await self._requests.send(fetch_original(interaction), patience=LOOK_PATIENCE)
            if stamp := stamp_of_edit(message, after=after):
                return PrivateEdit(message.id, stamp)
        return None

    def _remember(self, fallback: Fallback, way: Way) -> None:
        known = self._fallback.settled
        if way < fallback.settled:
            self._fallback = Fallback()
        # A plain success must not undo what other messages have found out meanwhile.
        elif fallback.outage:
            self._fallback, step = fallback.worked(way, self._now())
            if step and self._fallback.settled != known:
                log.warning("Private messages have stepped down to %s.", step)
