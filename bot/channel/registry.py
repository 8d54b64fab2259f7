"""All the games of this process: starting, finding, resuming and closing them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from random import Random
from typing import Any

import discord

from ..store import Location, SavedGame, Store, StoreError
from ..table import events
from ..table.state import Ending, Table
from .budget import Budget
from .card_emoji import EmojiKeeper
from .game import ChannelGame
from .live import LiveGame
from .rematches import Rematches
from .requests import cancel
from .services import Services
from .shard import Shard

log = logging.getLogger(__name__)

CLOSING_PATIENCE = 0.5


class GameRegistry:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        saved: list[SavedGame],
        *,
        max_tables: int,
        now: Callable[[], float],
        rng: Random,
    ) -> None:
        budget = Budget(now)
        self.services = Services(client, store, budget, EmojiKeeper(client, budget), now, rng)
        self.store = store
        self.now = now
        self.rematches = Rematches()
        self._client = client
        self._max_tables = max_tables
        self._dormant = saved
        """Oldest first, as the store lists them, and waiting for their shard to connect."""
        self._shards: defaultdict[int, Shard] = defaultdict(Shard)
        self._playing: dict[int, ChannelGame] = {}
        """By channel. A game leaves as it ends, though its task may still have work to do."""
        self._running: dict[ChannelGame, asyncio.Task[None]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._has_connected = False

    def why_no_room(self, guild_id: int, host: int | None) -> str | None:
        """The id of the message that refuses a new table, if it must be refused."""
        return "reply-busy" if len(self._playing) >= self._max_tables else None

    @property
    def shard_ids(self) -> list[int]:
        """Those that this process holds. Known once the client has begun to connect."""
        client = self._client
        if isinstance(client, discord.AutoShardedClient):
            return list(client.shard_ids or range(client.shard_count or 1))
        return [client.shard_id or 0]

    @property
    def _bot_id(self) -> int:
        assert self._client.user is not None
        return self._client.user.id

    def shard_of(self, guild_id: int) -> Shard:
        return self._shards[self._shard_id(guild_id)]

    def find(self, channel_id: int | None) -> ChannelGame | None:
        session = self._playing.get(channel_id or 0)
        return None if session is None or session.game.is_over else session

    def start(self, opener: discord.Interaction, table: Table) -> None:
        """The game's task answers the `opener`, with the lobby."""
        assert opener.guild_id is not None
        assert opener.channel_id is not None
        place = Location(opener.id, self._bot_id, opener.guild_id, opener.channel_id)
        self._open(SavedGame(place, table), opener).note_permissions(opener)

    def connected(self, shard_id: int) -> None:
        """A new gateway session: the first, or one that has lost events."""
        self.disconnected(shard_id)
        self.resumed(shard_id)
        for session in self._on_shard(shard_id):
            session.reactions.doubt()
        self._wake(shard_id)

    def disconnected(self, shard_id: int) -> None:
        self._shards[shard_id].online = False
        for session in self._on_shard(shard_id):
            session.game.apply(events.Disconnected())

    def resumed(self, shard_id: int) -> None:
        self._shards[shard_id].online = True
        for session in self._on_shard(shard_id):
            session.game.apply(events.Reconnected())

    def ready(self, shard_id: int) -> None:
        self._wake(shard_id)  # In case the cog was loaded after the shard connected.
        # Without the intent, every server would look as if it had removed the bot.
        if self._client.intents.guilds:
            self._do(self._forget_servers_left(shard_id))

    def permissions_changed(self, guild_id: int) -> None:
        for session in self._running:
            if session.game.place.guild_id == guild_id:
                session.game.lack(session.game.cached_missing())

    def channel_gone(self, channel_id: int) -> None:
        for session in [s for s in self._running if s.game.place.channel_id == channel_id]:
            self._abandon(session)

    def server_gone(self, guild_id: int) -> None:
        for session in [s for s in self._running if s.game.place.guild_id == guild_id]:
            self._abandon(session)
        self.services.store.forget_guild(guild_id)

    async def forget(self, user: int) -> bool:
        """Remove a person from everything. True if a game in another process still knows them."""
        self.rematches.forget(user)
        for game in [session.game for session in self._running]:
            before = game.table
            game.apply(events.Forget(user))
            if game.table is not before:
                game.queue_save()
        return await self.services.store.forget(user)

    async def close(self) -> None:
        """Stop every task. The games stay saved, and the next start resumes them."""
        sessions = list(self._running)
        await cancel(*self._running.values(), *self._chores)
        outstanding = (self.services.emoji.requests, *(session.requests for session in sessions))
        await asyncio.gather(*(requests.finish(CLOSING_PATIENCE) for requests in outstanding))
        self.rematches.close()
        await self.services.store.close()

    def _wake(self, shard_id: int) -> None:
        """Resume a shard's saved games. With no `await`, so before any command can arrive."""
        if not self._has_connected:
            self._first_connection()
        waking = [game for game in self._dormant if self._shard_id(game.place.guild_id) == shard_id]
        self._dormant = [g for g in self._dormant if self._shard_id(g.place.guild_id) != shard_id]
        for saved in waking:
            # The end of a channel's earlier game may not have been saved.
            if earlier := self.find(saved.place.channel_id):
                earlier.game.apply(events.Abort(Ending.STOPPED))
            self._open(saved, None).game.apply(events.Restarted())

    def _first_connection(self) -> None:
        self._has_connected = True
        ours = self.shard_ids
        self.services.budget.share = len(ours) / (self._client.shard_count or 1)
        self._do(self.services.emoji.run(uploads=0 in ours))
        self._dormant = [
            game
            for game in self._dormant
            if game.place.bot_id == self._bot_id and self._shard_id(game.place.guild_id) in ours
        ]

    def _open(self, saved: SavedGame, opener: discord.Interaction | None) -> ChannelGame:
        game = LiveGame(saved, self.services, self._remember)
        session = ChannelGame(game, self.shard_of(saved.place.guild_id), opener)
        if not session.shard.online:
            game.apply(events.Disconnected())
        if not game.is_over:
            self._playing[saved.place.channel_id] = session
        self._running[session] = asyncio.create_task(self._run(session))
        return session

    async def _run(self, session: ChannelGame) -> None:
        await session.run()
        self._remember(session.game)
        del self._running[session]

    def _remember(self, game: LiveGame) -> None:
        """Free an ended game's channel, unless a newer game has it, and offer a rematch."""
        channel_id = game.place.channel_id
        if channel_id in self._playing and self._playing[channel_id].game is game:
            del self._playing[channel_id]
        self.rematches.remember(game.place.message_id, game.table)

    def _abandon(self, session: ChannelGame) -> None:
        """End a game that has nowhere left to be shown."""
        game, task = session.game, self._running.pop(session)
        game.apply(events.Abort(Ending.UNREACHABLE))
        task.cancel()
        # Saved first, since it may be a win that was still on its way to the records.
        game.queue_save()
        self.services.store.drop(game.place.game_id)
        self._do(session.let_go())

    async def _forget_servers_left(self, shard_id: int) -> None:
        """Discord does not tell a bot of removals that happened while it was offline."""
        try:
            stored = await self.services.store.guild_ids(self._bot_id)
        except StoreError as error:
            log.warning("Could not look for servers that removed the bot: %s", error)
            return
        for guild_id in stored:
            if self._shard_id(guild_id) == shard_id and self._client.get_guild(guild_id) is None:
                self.server_gone(guild_id)

    def _do(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def _shard_id(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    def _on_shard(self, shard_id: int) -> list[ChannelGame]:
        return [s for s in self._playing.values() if s.shard is self._shards[shard_id]]
