"""Keeps the cards' application emoji uploaded. Messages do without them until they are."""

import asyncio
import logging
import re
from collections.abc import Mapping
from functools import partial
from hashlib import sha256

import discord

from ..backoff import Backoff
from ..render import COLOURS, FACES, GREY, POSES, Face, emoji_png
from .api import Api
from .failures import Failure, RequestError

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 15.0, 3600.0
TIMEOUT = 120.0
"""Nothing waits for these requests, so a rate limit on them can be waited out."""
# Any version's. A host's own emoji may share the prefix.
_OUR_NAME = re.compile(rf"monos_({'|'.join((*COLOURS, GREY))})_({'|'.join(POSES)})_[0-9a-f]{{8}}")


def emoji_name(face: Face) -> str:
    """The name holds a hash of the picture, so that changed art is seen to be missing."""
    return f"monos_{face.colour}_{face.pose}_{sha256(emoji_png(face)).hexdigest()[:8]}"


class CardEmoji:
    def __init__(self, api: Api) -> None:
        self.current: Mapping[Face, discord.PartialEmoji] = {}
        self._client = api.client
        self._call = partial(api.call, timeout=TIMEOUT)
        self._needs_recheck = asyncio.Event()

    def recheck(self) -> None:
        """Discord refused a message, perhaps because someone has deleted an emoji."""
        self._needs_recheck.set()

    async def run(self, *, uploads: bool) -> None:
        """Only one process `uploads` the emoji. The others poll until they exist."""
        backoff = Backoff(FIRST_RETRY, LONGEST_RETRY)
        while True:
            try:
                await self._refresh(uploads)
            except RequestError as error:
                log.warning("Could not set up the card emoji (%s).", error)
                if error.failure in (Failure.FORBIDDEN, Failure.NO_ACCESS):
                    return
            if self.current:
                self._needs_recheck.clear()
                await self._needs_recheck.wait()
                backoff.reset()
            await asyncio.sleep(backoff.next_wait())

    async def _refresh(self, uploads: bool) -> None:
        listed = await self._call(self._client.fetch_application_emojis)
        ours = {emoji.name: emoji for emoji in listed if _OUR_NAME.fullmatch(emoji.name)}
        wanted = {emoji_name(face): face for face in FACES}
        for name in [name for name in wanted if name not in ours]:
            self.current = {}
            if not uploads:
                return
            upload = self._client.create_application_emoji
            ours[name] = await self._call(partial(upload, name=name, image=emoji_png(wanted[name])))
        self.current = {
            face: discord.PartialEmoji(name=name, id=ours[name].id) for name, face in wanted.items()
        }
        for outdated in ours.keys() - wanted.keys() if uploads else ():
            await self._call(ours[outdated].delete)
