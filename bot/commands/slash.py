"""The `/monos` command."""

import logging
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands

from ..channel.game import ChannelGame
from ..channel.permissions import bar_to_posting
from ..channel.registry import GameRegistry
from ..display.words import LANGUAGES, language_of, say
from ..game.cards import Deck
from ..table import events, lobby
from ..table.seating import LONGEST_HEAD_START
from ..table.state import Level, Options, Round
from . import play, records
from .replies import apologise, refuse, reply, say_to
from .translator import localised

log = logging.getLogger(__name__)

F = TypeVar("F")
Seconds = app_commands.Range[float, 0.0, LONGEST_HEAD_START / 1000]


def _command(name: str) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    description = localised(f"command-{name}-description")
    return app_commands.command(name=localised(f"command-{name}"), description=description)


def _options(*names: str) -> Callable[[F], F]:
    rename = app_commands.rename(**{name: localised(f"option-{name}") for name in names})
    describe = app_commands.describe(**{n: localised(f"option-{n}-description") for n in names})
    return lambda command: rename(describe(command))


def _choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=localised(f"choice-{v}"), value=str(v)) for v in values]


class MonosCommand(app_commands.Group):
    def __init__(self, registry: GameRegistry, is_new: Callable[[Interaction], bool]) -> None:
        super().__init__(
            name="monos",
            description=localised("command-monos-description"),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._registry = registry
        self._is_new = is_new

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return interaction.guild_id is not None and self._is_new(interaction)

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        if not isinstance(error, app_commands.CheckFailure):
            log.error("A command failed.", exc_info=error)
            await apologise(interaction)

    @_command("start")
    @_options("deck", "monkeys", "reactions", "language")
    @app_commands.choices(
        deck=_choices(Deck),
        monkeys=_choices(Level),
        language=[app_commands.Choice(name=say(n, "language-name"), value=n) for n in LANGUAGES],
    )
    async def start(
        self,
        interaction: Interaction,
        deck: str = Deck.BALANCED.value,
        monkeys: str = Level.EASY.value,
        reactions: bool = True,
        language: str | None = None,
    ) -> None:
        language = language_of(language or interaction.locale)
        options = Options(Deck(deck), Level(monkeys), reactions, language)
        host, now = play.player_of(interaction.user), self._registry.services.now()
        await play.start(self._registry, interaction, lobby.open_lobby(host, options, now))

    @_command("stop")
    async def stop(self, interaction: Interaction) -> None:
        event = events.Stop(interaction.user.id, interaction.permissions.manage_messages)
        await self._ask(interaction, event, "reply-stopped")

    @_command("leave")
    async def leave(self, interaction: Interaction) -> None:
        await self._ask(interaction, events.Leave(interaction.user.id), "reply-left")

    @_command("table")
    async def table(self, interaction: Interaction) -> None:
        if (session := await self._session(interaction)) is None:
            return
        table = session.game.table
        if barred := bar_to_posting(table.missing):
            name = say_to(interaction, f"permission-{barred}")
            await reply(interaction, "notice-missing", names=name, count=1)
            return
        # The reply goes first, so that the table ends up beneath it.
        soon = isinstance(table.phase, Round)
        await reply(interaction, "reply-moving-soon" if soon else "reply-moving")
        session.post.ask_to_move()

    @_command("headstart")
    @_options("player", "seconds")
    async def headstart(
        self, interaction: Interaction, player: discord.User, seconds: Seconds
    ) -> None:
        milliseconds = round(seconds * 1000)
        event = events.GiveHeadStart(interaction.user.id, player.id, milliseconds)
        name = records.name_of(player)
        await self._ask(
            interaction, event, "reply-head-start", name=name, seconds=milliseconds / 1000
        )

    @_command("rules")
    async def rules(self, interaction: Interaction) -> None:
        await play.show_rules(interaction)

    @_command("stats")
    @_options("player")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        store = self._registry.services.store
        await records.answer(
            interaction, records.stats(store, interaction, player or interaction.user)
        )

    @_command("top")
    async def top(self, interaction: Interaction) -> None:
        await records.answer(interaction, records.top(self._registry.services.store, interaction))

    @_command("forget")
    async def forget(self, interaction: Interaction) -> None:
        await records.ask_to_forget(interaction)

    async def _session(self, interaction: Interaction) -> ChannelGame | None:
        """The channel's game. If there is none, the caller is told so."""
        if session := self._registry.find(interaction.channel_id):
            session.note_permissions(interaction)
        else:
            await reply(interaction, "reply-no-game")
        return session

    async def _ask(
        self, interaction: Interaction, event: events.Request, done: str, **arguments: str | float
    ) -> None:
        if session := await self._session(interaction):
            if refusal := session.game.apply(event):
                await refuse(interaction, refusal)
            else:
                await reply(interaction, done, **arguments)
