"""Keeps the cards' application emoji uploaded. Games go on without them until they are."""

import asyncio
import logging

import discord

from ..backoff import Backoff
from ..display.emoji import CardEmoji, emoji_name, is_ours
from ..render import FACES, emoji_png
from .budget import Budget
from .failures import FAILURES, Trouble, summary, trouble_of
from .requests import Requests

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 15.0, 3600.0
UPLOAD_PATIENCE = 120.0
"""No game waits for an upload, so a rate limit on them can be waited out."""
_HOPELESS = (Trouble.FORBIDDEN, Trouble.NO_ACCESS, Trouble.REJECTED)


class EmojiKeeper:
    def __init__(self, client: discord.Client, budget: Budget) -> None:
        self.current: CardEmoji = {}
        self._requests = Requests()
        self._client = client
        self._budget = budget
        self._needs_recheck = asyncio.Event()

    def recheck(self) -> None:
        """Discord refused a message, perhaps because someone has deleted an emoji."""
        self._needs_recheck.set()

    async def run(self, *, uploads: bool) -> None:
        """Only the process with shard 0 uploads the emoji. The others poll until they exist."""
        backoff = Backoff(FIRST_RETRY, LONGEST_RETRY)
        while True:
            try:
                await self._refresh(uploads)
            except FAILURES as error:
                log.warning("Could not set up the card emoji (%s).", summary(error))
                if trouble_of(error) in _HOPELESS:
                    return
            if self.current:
                self._needs_recheck.clear()
                await self._needs_recheck.wait()
                backoff.reset()
            await asyncio.sleep(backoff.next_wait())

    async def finish_requests(self, patience: float) -> None:
        await self._requests.finish(patience)

    async def _refresh(self, uploads: bool) -> None:
        # An upload that was given up on may yet land, and a second of its name would be refused.
        await self._requests.finish()
        await self._budget.wait(urgent=False)
        listed = await self._requests.send(self._client.fetch_application_emojis())
        ours = {emoji.name: emoji for emoji in listed if is_ours(emoji.name)}
        wanted = {emoji_name(face): face for face in FACES}
        for name in [name for name in wanted if name not in ours]:
            self.current = {}
            if not uploads:
                return
            await self._budget.wait(urgent=False)
            upload = self._client.create_application_emoji(name=name, image=emoji_png(wanted[name]))
            ours[name] = await self._requests.send(upload, patience=UPLOAD_PATIENCE)
        self.current = {
            face: discord.PartialEmoji(name=name, id=ours[name].id) for name, face in wanted.items()
        }
        for outdated in ours.keys() - wanted.keys() if uploads else ():
            await self._budget.wait(urgent=False)
            await self._requests.send(ours[outdated].delete())
