"""Edits people's private messages, slowly enough to leave the link and the loop to the tables."""

import asyncio
from collections.abc import Callable

import discord

from ...daily.attempt import Attempt, Finish
from ...daily.challenge import Challenge
from ...daily.days import day_of
from ...delivery import Delivery, RateLimiter, Shown, stamp_of
from ...display import daily as display
from ...display.components import Content
from ...display.wording import CardWording
from ...display.words import language_of
from ..replies import reply_later

EDITS_PER_SECOND = 25
EDITS_AT_ONCE = 16


class DailyScreens:
    """Waiting here costs no time, since a flip's clock starts when it shows."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._pace = RateLimiter(delivery.now, per_second=EDITS_PER_SECOND)
        self._slots = asyncio.Semaphore(EDITS_AT_ONCE)

    async def offer(
        self, interaction: discord.Interaction, challenge: Challenge, attempt: Attempt
    ) -> None:
        await self._show(interaction, lambda wording: display.offer(challenge, attempt, wording))

    async def flip(
        self, interaction: discord.Interaction, challenge: Challenge, attempt: Attempt
    ) -> Shown | None:
        return await self._show(
            interaction, lambda wording: display.flip(challenge, attempt, wording), is_flip=True
        )

    async def ending(
        self, interaction: discord.Interaction, day: int, attempt: Attempt, finish: Finish
    ) -> None:
        today = day_of(stamp_of(interaction.id))
        await self._show(
            interaction,
            lambda wording: display.ending(attempt, finish, day, today, wording.language),
        )

    async def _show(
        self,
        interaction: discord.Interaction,
        content_for: Callable[[CardWording], Content],
        *,
        is_flip: bool = False,
    ) -> Shown | None:
        language = language_of(interaction.locale)
        async with self._slots:
            await self._pace.wait(urgent=is_flip)
            shown = await self._delivery.show_privately(
                interaction,
                lambda features: content_for(CardWording(language, features)),
                is_timed=is_flip,
            )
        if shown is None:
            await reply_later(interaction, "daily-not-shown")
        return shown
