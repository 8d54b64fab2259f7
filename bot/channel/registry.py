"""All the games of this process: starting, finding, resuming and closing them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from random import Random
from typing import Any

import discord

from ..store import Location, SavedGame, Store
from ..table import events
from ..table.state import Ended, Ending, Table
from . import access, limits, outcome
from .budget import Budget
from .card_emoji import EmojiKeeper
from .game import ChannelGame
from .other_process import ForeignTables
from .poster import AnsweredElsewhereError
from .private import PrivateMessages
from .rematches import Rematches
from .requests import Requests, cancel
from .services import Services
from .shards import Shards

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
        self.store = store
        self.now = now
        self.shards = Shards(client)
        self.rematches = Rematches()
        self.foreign_tables = ForeignTables()
        self.requests = Requests()
        """For requests that belong to no game."""
        self.budget = Budget(now)
        self._emoji = EmojiKeeper(client, self.budget)
        self.private = PrivateMessages(self.requests, self._emoji, self.shards, now)
        self._services = Services(client, store, self.budget, self._emoji, self.rematches, now, rng)
        self._client = client
        self._max_tables = max_tables
        self._to_resume = saved
        """Oldest first, as the store lists them, and waiting for their shard to connect."""
        self._playing: dict[int, ChannelGame] = {}
        """By channel. A game leaves as it ends, though its task may still have work to do."""
        self._running: dict[ChannelGame, asyncio.Task[None]] = {}
        self._background: set[asyncio.Task[None]] = set()
        self._shown_invite: set[int] = set()
        self._has_connected = False

    @property
    def table_count(self) -> int:
        return len(self._playing)

    @property
    def bot_id(self) -> int:
        assert self._client.user is not None
        return self._client.user.id

    @property
    def games(self) -> list[ChannelGame]:
        """Including those that have ended, but are still showing it."""
        return list(self._running)

    def find(self, channel_id: int | None) -> ChannelGame | None:
        return self._playing.get(channel_id or 0)

    def find_ending(self, press: discord.Interaction) -> ChannelGame | None:
        """A game that is over, though the pressed message does not say so yet."""
        assert press.message is not None
        message_id = press.message.id
        if (playing := self.find(press.channel_id)) and playing.is_table(message_id):
            return None
        return next((game for game in self._running if game.owes_last_frame_to(message_id)), None)

    def why_no_room(self, guild_id: int, host: int | None) -> str | None:
        """The id of the message that refuses a new table, if it must be refused."""
        tables = [limits.OpenTable(g.guild_id, g.table.host) for g in self._playing.values()]
        return limits.why_no_room(limits.OpenTable(guild_id, host), tables, self._max_tables)

    def start(self, opener: discord.Interaction, table: Table) -> None:
        """The game's task answers the `opener`, with the lobby."""
        assert opener.guild_id is not None
        assert opener.channel_id is not None
        guild_id, invite_link = opener.guild_id, None
        is_member = access.is_member(self._client, guild_id)
        if not is_member and guild_id not in self._shown_invite:
            self._shown_invite.add(guild_id)
            invite_link = access.invite_link(opener.application_id)
        location = Location(
            opener.id, self.bot_id, guild_id, opener.channel_id, bot_is_member=is_member
        )
        outcome.log_start(location)
        self.foreign_tables.started(opener.channel_id, opener.id)
        self._open(SavedGame(location, table), opener, invite_link).note_permissions(opener)

    def resume_games(self, shard_id: int) -> None:
        """With no `await`, so that it is done before any command can arrive."""
        if not self._has_connected:
            self._first_connection()
        everything, self._to_resume = self._to_resume, []
        for saved in everything:
            if self.shards.id_of(saved.place.guild_id) != shard_id:
                self._to_resume.append(saved)
                continue
            # The end of a channel's earlier game may not have been saved.
            if earlier := self.find(saved.place.channel_id):
                earlier.apply(events.Abort(Ending.STOPPED))
            game = self._open(saved)
            try:
                game.apply(events.Restarted())
            except Exception:
                log.exception("Game %d could not be resumed, and was ended.", saved.place.game_id)
                game.crash()

    def abandon(self, game: ChannelGame) -> None:
        """End a game that has nowhere left to be shown. Its requests run out by themselves."""
        game.apply(events.Abort(Ending.UNREACHABLE))
        self._running.pop(game).cancel()
        game.remove_from_store()

    def in_background(self, job: Coroutine[Any, Any, None]) -> None:
        """Run a job until it ends, or the registry closes."""
        task = asyncio.create_task(job, name="monos-background")
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def forget(self, user: int) -> bool:
        """Remove a person from everything. True if a game in another process still knows them."""
        for game in self.games:
            game.apply(events.Forget(user))
        self.rematches.forget(user)
        return await self.store.forget(user)

    async def close(self) -> None:
        """Stop every task. The games stay saved, and the next start resumes them."""
        self._max_tables = 0  # A command may still be waiting for `can_play`.
        games = self.games
        await cancel(*self._running.values(), *self._background)
        for game in games:
            game.queue_save()
        await asyncio.gather(
            self.requests.finish(CLOSING_PATIENCE),
            self._emoji.finish_requests(CLOSING_PATIENCE),
            *(game.finish_requests(CLOSING_PATIENCE) for game in games),
        )
        self.rematches.close()
        await self.store.close()

    def _first_connection(self) -> None:
        self._has_connected = True
        ours = self.shards.ids
        self.budget.set_share(len(ours) / self.shards.count)
        self.in_background(self._emoji.run(uploads=0 in ours))
        self._to_resume = [
            saved
            for saved in self._to_resume
            if saved.place.bot_id == self.bot_id and self.shards.id_of(saved.place.guild_id) in ours
        ]

    def _open(
        self,
        saved: SavedGame,
        opener: discord.Interaction | None = None,
        invite_link: str | None = None,
    ) -> ChannelGame:
        shard = self.shards.of(saved.place.guild_id)
        game = ChannelGame(
            saved,
            opener,
            self._services,
            clock=shard.clock,
            invite_link=invite_link,
            on_end=self._ended,
        )
        if not game.is_over:
            self._playing[game.channel_id] = game
        if not shard.hears(game.guild_id):
            game.apply(events.Disconnected())
        self._running[game] = asyncio.create_task(self._run(game))
        return game

    async def _run(self, game: ChannelGame) -> None:
        try:
            await game.run()
        except AnsweredElsewhereError:
            self.foreign_tables.lost_start(game.channel_id, game.location.game_id)
            game.apply(events.Abort(Ending.UNREACHABLE))
        del self._running[game]
        game.remove_from_store()

    def _ended(self, game: ChannelGame) -> None:
        """Called once, as a game ends. One that had ended before a restart never comes here."""
        location, table = game.location, game.table
        assert isinstance(table.phase, Ended)
        if self.find(game.channel_id) is game:
            del self._playing[game.channel_id]
        outcome.log_end(location, table, table.phase.ending)

        def tell_the_host(saved: asyncio.Future[None]) -> None:
            if not saved.cancelled():
                self._client.dispatch("monos_game_end", outcome.result_of(location, table))

        if table.phase.ending is Ending.WON:
            game.queue_save().add_done_callback(tell_the_host)
