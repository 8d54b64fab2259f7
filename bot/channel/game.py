"""One game's task, from its first frame until nothing of it is left."""

import asyncio
import logging
from contextlib import suppress

import discord

from ..table.changes import end
from ..table.events import Event, Refusal
from ..table.state import Ending, Table
from . import permissions
from .live import LiveGame
from .post import Post
from .reactions import Reactions
from .requests import Requests
from .shard import Shard
from .writer import Writer

log = logging.getLogger(__name__)


class ChannelGame:
    def __init__(self, game: LiveGame, shard: Shard, opener: discord.Interaction | None) -> None:
        """The `opener` is answered with the lobby. A resumed game has none."""
        self.game = game
        self.shard = shard
        self.requests = Requests()
        self.post = Post(game, self.requests, opener)
        self.reactions = Reactions(game, self.post, self.requests)
        self._writer = Writer(game, self.post, shard)

    @property
    def table(self) -> Table:
        return self.game.table

    def apply(self, event: Event, now: float | None = None) -> Refusal | None:
        return self.game.apply(event, now)

    def is_table(self, message_id: int) -> bool:
        return self.post.is_table(message_id)

    def offer_token(self, press: discord.Interaction, arrived: float) -> None:
        self.post.offer_token(press, arrived)

    @property
    def url(self) -> str | None:
        message_id = self.game.place.message_id
        return self.game.channel.get_partial_message(message_id).jump_url if message_id else None

    def note_permissions(self, interaction: discord.Interaction) -> None:
        """Every interaction says what the bot may do in its channel."""
        granted, reactions = interaction.app_permissions, self.game.table.options.reactions
        self.game.lack(permissions.missing(granted, interaction.channel, reactions=reactions))

    def deleted(self, message_ids: set[int]) -> None:
        place = self.game.place
        if place.overflow_id in message_ids:
            self.reactions.overflow_deleted(place.overflow_id)
        if place.message_id in message_ids:
            self.post.deleted()

    async def run(self) -> None:
        try:
            await self._play()
        except Exception:
            log.exception("The game in channel %d crashed, and was ended.", self.game.channel.id)
            await self._apologise()
        await self.game.save()
        self.post.discard(self.game.place.overflow_id)
        await self.post.tidy()
        self.game.services.store.drop(self.game.place.game_id)

    async def let_go(self) -> None:
        """See out the requests of a game whose task was cancelled."""
        try:
            await self.requests.finish()
        finally:
            await self.requests.finish(patience=0)

    async def _play(self) -> None:
        async with asyncio.TaskGroup() as group:
            timer = group.create_task(self.game.keep_time())
            seeder = group.create_task(self.reactions.keep_seeded())
            await self._writer.run()
            # An edit that is still out may land on top of the last frame, which is then redrawn.
            await self.requests.finish()
            await self._writer.run()
            timer.cancel()
            seeder.cancel()

    async def _apologise(self) -> None:
        # Not through `step`, which may be what failed.
        self.game.table = end(self.game.table, Ending.CRASHED)
        with suppress(Exception):
            await self._writer.run()
