"""Keeps the cards' application emoji uploaded. Games go on without them until they are."""

import asyncio
import logging

import discord

from ..display.emoji import PREFIX, CardEmoji, emoji_name
from ..render import FACES, emoji_png
from .budget import Budget
from .requests import FAILURES, Requests, Trouble, summary, trouble_of

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 15.0, 3600.0


class EmojiKeeper:
    def __init__(self, client: discord.Client, budget: Budget) -> None:
        self.current: CardEmoji = {}
        self.requests = Requests()
        self._client = client
        self._budget = budget
        self._doubted = asyncio.Event()

    def doubt(self) -> None:
        """Discord refused a message, perhaps because someone has deleted an emoji."""
        self._doubted.set()

    async def run(self, *, uploads: bool) -> None:
        """One process uploads; any others look until it has."""
        retry = FIRST_RETRY
        while True:
            try:
                await self._refresh(uploads)
            except FAILURES as error:
                log.warning("Could not set up the card emoji (%s).", summary(error))
                if trouble_of(error) is not Trouble.PASSING:
                    return
            if self.current:
                self._doubted.clear()
                await self._doubted.wait()
                retry = FIRST_RETRY
            await asyncio.sleep(retry)
            retry = min(2 * retry, LONGEST_RETRY)

    async def _refresh(self, uploads: bool) -> None:
        # An upload that was given up on may yet land, and a second of its name would be refused.
        await self.requests.finish()
        await self._budget.wait(urgent=False)
        listed = await self.requests.send(self._client.fetch_application_emojis())
        ours = {emoji.name: emoji for emoji in listed if emoji.name.startswith(PREFIX)}
        wanted = {emoji_name(face): face for face in FACES}
        for name in [name for name in wanted if name not in ours]:
            self.current = {}
            if not uploads:
                return
            await self._budget.wait(urgent=False)
            upload = self._client.create_application_emoji(name=name, image=emoji_png(wanted[name]))
            ours[name] = await self.requests.send(upload)
        self.current = {
            face: discord.PartialEmoji(name=name, id=ours[name].id) for name, face in wanted.items()
        }
        for outdated in ours.keys() - wanted.keys() if uploads else ():
            await self._budget.wait(urgent=False)
            await self.requests.send(ours[outdated].delete())
