"""Edits people's private messages, slowly enough to leave the link and the loop to the tables."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from datetime import tzinfo

import discord

from ...daily.attempt import Attempt, Finish
from ...daily.challenge import Challenge
from ...delivery import Delivery, RateLimiter, Shown
from ...display import buttons
from ...display import daily as display
from ...display.components import Content, custom_id_of, text
from ...display.wording import CardWording
from ...display.words import language_of
from ..cooldown import Cooldown
from ..replies import reply_later

EDITS_PER_SECOND = 25
EDITS_AT_ONCE = 16


class DailyScreens:
    """Waiting here costs no time, since a flip's clock starts when it shows."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._pace = RateLimiter(delivery.now, per_second=EDITS_PER_SECOND)
        self._slots = asyncio.Semaphore(EDITS_AT_ONCE)
        self._commands = asyncio.Semaphore(EDITS_AT_ONCE // 2)
        self._pictures = Cooldown()

    async def offer(
        self, interaction: discord.Interaction, challenge: Challenge, attempt: Attempt
    ) -> None:
        """Asked for again too soon, it names the cards in words."""
        may_upload = self._pictures.allows(interaction)

        def content_for(wording: CardWording) -> Content:
            if may_upload or not wording.features.picture:
                return display.offer(challenge, attempt, wording)
            in_words = CardWording(wording.language, replace(wording.features, picture=False))
            return [text(wording.say("picture-soon")), *display.offer(challenge, attempt, in_words)]

        await self._show(interaction, content_for)

    async def flip(
        self, interaction: discord.Interaction, challenge: Challenge, attempt: Attempt
    ) -> Shown | None:
        return await self._show(
            interaction, lambda wording: display.flip(challenge, attempt, wording), is_flip=True
        )

    async def ending(
        self,
        interaction: discord.Interaction,
        day: int,
        attempt: Attempt,
        finish: Finish,
        zone: tzinfo,
    ) -> None:
        now = interaction.created_at
        await self._show(
            interaction,
            lambda wording: display.ending(attempt, finish, day, now, zone, wording.language),
        )

    async def _show(
        self,
        interaction: discord.Interaction,
        content_for: Callable[[CardWording], Content],
        *,
        is_flip: bool = False,
    ) -> Shown | None:
        language = language_of(interaction.locale)
        # Those who are playing never queue behind more than a few of a crowd's commands.
        is_press = custom_id_of(interaction).startswith(buttons.DAILY)
        async with nullcontext() if is_press else self._commands, self._slots:
            await self._pace.wait(urgent=is_press)
            shown = await self._delivery.show_privately(
                interaction,
                lambda features: content_for(CardWording(language, features)),
                is_timed=is_flip,
            )
        if shown is None:
            await reply_later(interaction, "daily-not-shown")
        return shown
