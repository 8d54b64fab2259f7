"""Starting and joining games, and pressing their buttons."""

import discord

from ..channel.game import ChannelGame
from ..channel.registry import GameRegistry
from ..channel.shard import stamp_of
from ..display import buttons
from ..display.components import ids_on
from ..display.words import language_of
from ..game.cards import Deck
from ..table import events, lobby
from ..table.events import Refusal
from ..table.state import Level, Options, Player, Table
from . import records
from .admission import Admission
from .moving import move_table
from .replies import acknowledge, refuse, reply, say_to, whisper


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name, user.name)


class Play:
    def __init__(self, registry: GameRegistry, admission: Admission) -> None:
        self._registry = registry
        self._admission = admission

    async def start(
        self,
        interaction: discord.Interaction,
        *,
        deck: str | None,
        monkeys: str | None,
        reactions: bool | None,
        even: bool | None,
        language: str | None,
    ) -> None:
        """An option that was not given is None."""
        options = Options(
            Deck(deck or "balanced"),
            Level(monkeys or "easy"),
            reactions is not False,
            language_of(language or interaction.locale),
        )
        host, now = player_of(interaction.user), self._registry.now()
        await self._open(interaction, lobby.open_lobby(host, options, now))

    async def stop(self, interaction: discord.Interaction) -> None:
        event = events.Stop(interaction.user.id, interaction.permissions.manage_messages)
        await self._ask(interaction, event, "reply-stopped")

    async def leave(self, interaction: discord.Interaction) -> None:
        await self._ask(interaction, events.Leave(interaction.user.id), "reply-left")

    async def move_table(self, interaction: discord.Interaction) -> None:
        if game := await self._game(interaction):
            await move_table(game, interaction)

    async def give_head_start(
        self, interaction: discord.Interaction, player: discord.User, seconds: float
    ) -> None:
        milliseconds = round(seconds * 1000)
        event = events.GiveHeadStart(interaction.user.id, player.id, milliseconds)
        name = records.name_of(player)
        await self._ask(
            interaction, event, "reply-head-start", name=name, seconds=milliseconds / 1000
        )

    async def press(self, interaction: discord.Interaction, custom_id: str, arrived: float) -> None:
        assert interaction.message is not None
        message_id = interaction.message.id
        game, event = self._registry.find(interaction.channel_id), _event_of(interaction, custom_id)
        if custom_id == buttons.REMATCH:
            await self._rematch(interaction, message_id)
        elif game and event and game.is_table(message_id):
            await _press_on_table(game, interaction, event, arrived)
        else:
            await self._press_on_old_table(interaction, custom_id)

    async def _open(self, interaction: discord.Interaction, table: Table) -> None:
        """Open this lobby, or seat the caller at the game that the channel already has."""
        assert interaction.guild_id is not None
        if game := self._registry.find(interaction.channel_id):
            await _join_by_command(game, interaction)
        elif refusal := self._registry.why_no_room(interaction.guild_id, table.host):
            await reply(interaction, refusal)
        else:
            self._registry.start(interaction, table)

    async def _game(self, interaction: discord.Interaction) -> ChannelGame | None:
        """The channel's game. If there is none, the caller is told so."""
        if game := self._registry.find(interaction.channel_id):
            game.note_permissions(interaction)
        else:
            await reply(interaction, "reply-no-game")
        return game

    async def _ask(
        self,
        interaction: discord.Interaction,
        event: events.Request,
        done: str,
        **arguments: str | float,
    ) -> None:
        if game := await self._game(interaction):
            if refusal := game.apply(event):
                await refuse(interaction, refusal)
            else:
                await reply(interaction, done, **arguments)

    async def _press_on_old_table(self, interaction: discord.Interaction, custom_id: str) -> None:
        assert interaction.message is not None
        finished = self._registry.rematches.just_finished(interaction.message.id)
        was_player = finished and finished.seat_of(interaction.user.id) is not None
        # A slap made before the winner showed is merely late; a reply would push the winner away.
        if was_player and custom_id in ids_on(interaction.message):
            await acknowledge(interaction)
        else:
            await refuse(interaction, Refusal.OVER)

    async def _rematch(self, interaction: discord.Interaction, message_id: int) -> None:
        finished, user = self._registry.rematches.find(message_id), interaction.user.id
        if finished is None:
            await refuse(interaction, Refusal.OVER)
        elif finished.seat_of(user) is None:
            await reply(interaction, "reply-not-your-rematch")
        else:
            await self._open(
                interaction,
                lobby.open_rematch(finished, player_of(interaction.user), self._registry.now()),
            )


async def _press_on_table(
    game: ChannelGame, interaction: discord.Interaction, event: events.Request, arrived: float
) -> None:
    game.note_permissions(interaction)
    refusal = game.apply(event, arrived)
    if refusal not in (None, Refusal.ALREADY_SEATED):
        await refuse(interaction, refusal)
    # Only a silent acknowledgement leaves the table as the token's `@original`.
    elif await acknowledge(interaction):
        game.offer_token(interaction, arrived)


def _event_of(interaction: discord.Interaction, custom_id: str) -> events.Request | None:
    user = interaction.user.id
    if custom_id.startswith(buttons.SLAP):
        return events.Slapped(user, custom_id.removeprefix(buttons.SLAP), stamp_of(interaction.id))
    match custom_id:
        case buttons.FLIP_CARD:
            return events.Flip(user)
        case buttons.JOIN:
            return events.Join(player_of(interaction.user))
        case buttons.LEAVE:
            return events.Leave(user)
        case buttons.ADD_MONKEY:
            return events.AddMonkey(user)
        case buttons.REMOVE_MONKEY:
            return events.RemoveMonkey(user)
        case buttons.DEAL:
            return events.Deal(user)
    return None


async def _join_by_command(game: ChannelGame, interaction: discord.Interaction) -> None:
    game.note_permissions(interaction)
    if refusal := game.apply(events.Join(player_of(interaction.user))):
        message_id = f"refusal-{refusal}"
    elif game.table.seat_of(interaction.user.id) is None:
        message_id = "reply-seated-soon"
    else:
        message_id = "reply-seated"
    link = say_to(interaction, "table-link", url=game.url) if game.url else ""
    await whisper(interaction, f"{say_to(interaction, message_id)} {link}".strip())
