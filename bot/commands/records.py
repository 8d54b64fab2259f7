"""A server's records: showing them, resetting them, and being forgotten."""

import asyncio
import logging

import discord
from discord import ButtonStyle

from ..channel import GameRegistry
from ..daily.days import day_of
from ..delivery import acknowledge, answer, replace_answer, stamp_of
from ..display import buttons, components
from ..display.names import markdown_names
from ..display.words import language_of
from ..store import BOARD_LINES, Standing, Stats, StoreError, month_of
from ..table.state import Player
from .boards import answer_with, names_on_board, place_mark
from .people import player_of
from .replies import privacy_link, reply, say_to

log = logging.getLogger(__name__)

NOTHING = "–"
RESET_SERVER = f"{buttons.RESET}:server"
RESET_PLAYER = f"{buttons.RESET}:player:"

User = discord.User | discord.Member


class Records:
    def __init__(self, registry: GameRegistry) -> None:
        self._registry = registry
        self._store = registry.store

    async def stats(self, interaction: discord.Interaction, player: User | None) -> None:
        person = player_of(player or interaction.user)
        await answer_with(self._registry, interaction, self._stats(interaction, person))

    async def top(self, interaction: discord.Interaction, board: str) -> None:
        await answer_with(self._registry, interaction, self._top(interaction, board == "month"))

    async def ask_to_forget(self, interaction: discord.Interaction) -> None:
        question = [components.text(say_to(interaction, "forget-question"))]
        question += privacy_link(interaction)
        await _confirm(interaction, question, buttons.FORGET, "button-forget", "button-keep")

    async def ask_to_reset(self, interaction: discord.Interaction, player: User | None) -> None:
        if not interaction.permissions.manage_guild:
            await reply(interaction, "reset-refused")
            return
        if player is None:
            question, custom_id = say_to(interaction, "reset-server-question"), RESET_SERVER
        else:
            name = _name(interaction, player_of(player))
            question = say_to(interaction, "reset-player-question", name=name)
            custom_id = f"{RESET_PLAYER}{player.id}"
        asked = [components.text(question)]
        await _confirm(interaction, asked, custom_id, "button-reset", "button-cancel")

    async def press(self, interaction: discord.Interaction, custom_id: str) -> None:
        """Put the outcome in the place of a confirmation."""
        await acknowledge(interaction)
        try:
            outcome = await self._carry_out(interaction, custom_id)
        except StoreError as error:
            log.warning("%s", error)
            outcome = "reply-no-records"
        await replace_answer(interaction, [components.text(say_to(interaction, outcome))])

    async def _carry_out(self, interaction: discord.Interaction, custom_id: str) -> str:
        """Returns the id of the message that says what happened."""
        assert interaction.guild_id
        if custom_id == buttons.FORGET:
            is_known_elsewhere = await self._registry.forget(interaction.user.id)
            return "forget-almost" if is_known_elsewhere else "forget-done"
        if custom_id != RESET_SERVER and not custom_id.startswith(RESET_PLAYER):
            return "nothing-deleted"
        # The permission may have been taken away since the question was asked.
        if not interaction.permissions.manage_guild:
            return "reset-refused"
        if custom_id == RESET_SERVER:
            await self._store.reset_guild(interaction.guild_id)
            return "reset-server-done"
        user_id = int(custom_id.removeprefix(RESET_PLAYER))
        await self._store.reset_person(interaction.guild_id, user_id)
        return "reset-player-done"

    async def _stats(self, interaction: discord.Interaction, person: Player) -> str:
        assert interaction.guild_id
        assert person.id
        today = day_of(stamp_of(interaction.id))
        stats, daily = await asyncio.gather(
            self._store.stats(interaction.guild_id, person.id),
            self._store.daily.record(interaction.guild_id, person.id, today),
        )
        name = _name(interaction, person)
        if stats is None and daily is None:
            return say_to(interaction, "stats-none", name=name)
        lines = [say_to(interaction, "stats-title", name=name)]
        if stats is not None:
            lines.append(_stats_lines(interaction, stats))
        if daily is not None:
            best = _time(interaction, daily.best)
            lines.append(say_to(interaction, "stats-daily", best=best, streak=daily.streak))
        return "\n".join(lines)

    async def _top(self, interaction: discord.Interaction, is_monthly: bool) -> str:
        assert interaction.guild_id
        period = month_of(interaction.created_at) if is_monthly else None
        asker = interaction.user.id
        standings = await self._store.top(interaction.guild_id, period=period, also=asker)
        if not standings:
            return say_to(interaction, "top-month-none" if is_monthly else "top-none")
        names = names_on_board(interaction, standings)
        lines = [_top_line(interaction, *line) for line in zip(standings, names, strict=True)]
        if len(lines) > BOARD_LINES:
            lines.insert(BOARD_LINES, "⋯")
        title = say_to(interaction, "top-month-title" if is_monthly else "top-title")
        return "\n".join((f"### {title}", *lines))


async def _confirm(
    interaction: discord.Interaction,
    question: list[components.Component],
    custom_id: str,
    yes: str,
    no: str,
) -> None:
    """`yes` and `no` are the ids of the buttons' labels."""
    choices = components.row(
        components.button(custom_id, say_to(interaction, yes), style=ButtonStyle.danger),
        components.button(buttons.KEEP, say_to(interaction, no)),
    )
    await answer(interaction, [*question, choices])


def _stats_lines(interaction: discord.Interaction, stats: Stats) -> str:
    return say_to(
        interaction,
        "stats",
        games=stats.games,
        wins=say_to(interaction, "wins", count=stats.wins),
        accuracy=_accuracy(interaction, stats.accuracy),
        steals=stats.steals,
        protections=stats.protections,
        median=_time(interaction, stats.median),
        fastest=_time(interaction, stats.fastest),
    )


def _top_line(interaction: discord.Interaction, standing: Standing, name: str) -> str:
    return say_to(
        interaction,
        "top-line",
        place=place_mark(interaction, standing.place),
        name=name,
        games=standing.games,
        wins=say_to(interaction, "wins", count=standing.wins),
        accuracy=_accuracy(interaction, standing.accuracy),
        fastest=_time(interaction, standing.fastest),
    )


def _name(interaction: discord.Interaction, person: Player) -> str:
    return markdown_names([person], language_of(interaction.locale))[0]


def _accuracy(interaction: discord.Interaction, share: float | None) -> str:
    return NOTHING if share is None else say_to(interaction, "percent", percent=round(100 * share))


def _time(interaction: discord.Interaction, milliseconds: float | None) -> str:
    if milliseconds is None:
        return NOTHING
    return say_to(interaction, "seconds", seconds=milliseconds / 1000)
