"""All the games of this process: starting, finding, resuming and closing them."""

import asyncio
import logging
from collections.abc import Coroutine
from random import Random
from typing import Any

import discord

from ...delivery import AnsweredElsewhereError, Delivery, invite_link, is_member
from ...store import Location, SavedGame, Store
from ...table import events
from ...table.state import Ended, Ending, Table
from ...tasks import Tasks, cancel
from ..one_game.game import ChannelGame
from . import limits, outcome
from .foreign_tables import ForeignTables
from .rematches import Rematches

log = logging.getLogger(__name__)


class GameRegistry:
    def __init__(
        self,
        client: discord.Client,
        delivery: Delivery,
        store: Store,
        saved: list[SavedGame],
        *,
        max_tables: int,
        rng: Random,
    ) -> None:
        self.store = store
        self.now = delivery.now
        self.rematches = Rematches()
        self.foreign_tables = ForeignTables()
        self._delivery = delivery
        self._shards = delivery.shards
        self._rng = rng
        self._client = client
        self._max_tables = max_tables
        self._to_resume = saved
        """Oldest first, as the store lists them, and waiting for their shard to connect."""
        self._playing: dict[int, ChannelGame] = {}
        """By channel. A game leaves as it ends, though its task may still have work to do."""
        self._running: dict[ChannelGame, asyncio.Task[None]] = {}
        self._background = Tasks()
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
        guild_id, link = opener.guild_id, None
        has_bot = is_member(self._client, guild_id)
        if not has_bot and guild_id not in self._shown_invite:
            self._shown_invite.add(guild_id)
            link = invite_link(opener.application_id)
        location = Location(
            opener.id, self.bot_id, guild_id, opener.channel_id, bot_is_member=has_bot
        )
        outcome.log_start(location)
        self.foreign_tables.started(opener.channel_id, opener.id)
        self._open(SavedGame(location, table), opener, link).access.note(opener)

    def resume_games(self, shard_id: int) -> None:
        """With no `await`, so that it is done before any command can arrive."""
        if not self._has_connected:
            self._first_connection()
        everything, self._to_resume = self._to_resume, []
        for saved in everything:
            if self._shards.id_of(saved.place.guild_id) != shard_id:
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
        self._background.start(job, name="monos-background")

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
        await asyncio.gather(cancel(*self._running.values()), self._background.cancel())
        for game in games:
            game.queue_save()
        self.rematches.close()

    def _first_connection(self) -> None:
        self._has_connected = True
        self._delivery.start()
        ours = self._shards.ids
        self._to_resume = [
            saved
            for saved in self._to_resume
            if saved.place.bot_id == self.bot_id
            and self._shards.id_of(saved.place.guild_id) in ours
        ]

    def _open(
        self,
        saved: SavedGame,
        opener: discord.Interaction | None = None,
        invite_link: str | None = None,
    ) -> ChannelGame:
        game = ChannelGame(
            saved,
            opener,
            delivery=self._delivery,
            store=self.store,
            rng=self._rng,
            invite_link=invite_link,
            on_end=self._ended,
            offer_rematch=self.rematches.remember,
        )
        if not game.is_over:
            self._playing[game.channel_id] = game
        if not self._shards.of(game.guild_id).hears(game.guild_id):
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
