"""A server's records: showing them, resetting them, and being forgotten."""

import logging
from collections.abc import Awaitable, Sequence

import discord
from discord import ButtonStyle

from ..channel import GameRegistry
from ..days import date_of
from ..delivery import acknowledge, answer, replace_answer
from ..display import buttons, components
from ..display import daily as daily_display
from ..display.names import markdown_names
from ..display.text import MEDALS
from ..display.words import language_of
from ..place import Place
from ..records import BoardRow, PlayerRecord, Records, RecordsError, today
from ..store import BOARD_LINES, DailyStanding, StoreError
from ..table.state import Player
from .people import player_of
from .replies import privacy_link, reply, say_to

log = logging.getLogger(__name__)

NOTHING = "–"
RESET_SERVER = f"{buttons.RESET}:server"
RESET_PLAYER = f"{buttons.RESET}:player:"
_BOARD_WORDS = {
    "all": ("top-title", "top-none"),
    "month": ("top-month-title", "top-month-none"),
    "evening": ("top-evening-title", "top-evening-none"),
    "daily": ("daily-top-title", "daily-top-none"),
}

User = discord.User | discord.Member


class RecordCommands:
    def __init__(self, registry: GameRegistry) -> None:
        self._registry = registry
        self._store = registry.store
        self._records = Records(lambda: registry)

    async def stats(self, interaction: discord.Interaction, player: User | None) -> None:
        person = player_of(player or interaction.user)
        await self._answer_with(interaction, self._stats(interaction, person))

    async def top(self, interaction: discord.Interaction, board: str) -> None:
        await self._answer_with(interaction, self._top(interaction, board))

    async def ask_to_forget(self, interaction: discord.Interaction) -> None:
        question = [components.text(say_to(interaction, "forget-question"))]
        question += privacy_link(interaction)
        await _confirm(interaction, question, buttons.FORGET, "button-forget", "button-keep")

    async def ask_to_reset(self, interaction: discord.Interaction, player: User | None) -> None:
        if not interaction.permissions.manage_guild:
            is_chat = Place.of(interaction).is_chat
            await reply(interaction, "reset-servers-only" if is_chat else "reset-refused")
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
        except (RecordsError, StoreError) as error:
            log.warning("%s", error)
            outcome = "reply-no-records"
        await replace_answer(interaction, [components.text(say_to(interaction, outcome))])

    async def _carry_out(self, interaction: discord.Interaction, custom_id: str) -> str:
        """Returns the id of the message that says what happened."""
        if custom_id == buttons.FORGET:
            is_complete = await self._records.forget(interaction.user.id)
            return "forget-done" if is_complete else "forget-almost"
        if custom_id != RESET_SERVER and not custom_id.startswith(RESET_PLAYER):
            return "nothing-deleted"
        # The permission may have been taken away since the question was asked.
        if not interaction.permissions.manage_guild:
            return "reset-refused"
        assert interaction.guild_id
        if custom_id == RESET_SERVER:
            await self._store.reset_guild(interaction.guild_id)
            return "reset-server-done"
        user_id = int(custom_id.removeprefix(RESET_PLAYER))
        await self._store.reset_person(interaction.guild_id, user_id)
        return "reset-player-done"

    async def _answer_with(self, interaction: discord.Interaction, lookup: Awaitable[str]) -> None:
        """For all to see, unless it was asked for by a private button, or would push a game up.

        The store gives up well inside Discord's three seconds.
        """
        try:
            text = await lookup
        except RecordsError as error:
            log.warning("%s", error)
            await reply(interaction, "reply-no-records")
            return
        has_game = self._registry.find(interaction.channel_id) is not None
        await answer(interaction, text, private=has_game or interaction.message is not None)

    async def _stats(self, interaction: discord.Interaction, person: Player) -> str:
        assert person.id
        name = _name(interaction, person)
        record = await self._records.player(Place.of(interaction).records_id, person.id)
        if record is None:
            return say_to(interaction, "stats-none", name=name)
        lines = [say_to(interaction, "stats-title", name=name)]
        if record.games:
            lines.append(_stats_lines(interaction, record))
        if record.daily_best is not None:
            best, streak = _time(interaction, record.daily_best), record.daily_streak
            lines.append(say_to(interaction, "stats-daily", best=best, streak=streak))
        return "\n".join(lines)

    async def _top(self, interaction: discord.Interaction, board: str) -> str:
        records_id = Place.of(interaction).records_id
        title, if_empty = _BOARD_WORDS[board]
        rows = await self._records.top(records_id, board, also=interaction.user.id)
        if not rows:
            return say_to(interaction, if_empty)
        names = _names_on_board(interaction, rows)
        lines = [_top_line(interaction, *line) for line in zip(rows, names, strict=True)]
        if len(lines) > BOARD_LINES:
            lines.insert(BOARD_LINES, "⋯")
        if board != "daily":
            lines.append(say_to(interaction, "top-ranked-only"))
        date = date_of(today(self._registry, records_id)).isoformat()
        zone = str(self._store.settings.of(records_id).zone).replace("_", " ")
        return "\n".join((f"### {say_to(interaction, title, date=date, zone=zone)}", *lines))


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


def _stats_lines(interaction: discord.Interaction, stats: PlayerRecord) -> str:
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


def _names_on_board(interaction: discord.Interaction, rows: Sequence[BoardRow]) -> list[str]:
    """The asker's own is taken from the command, since it may not have been saved yet."""
    asker = player_of(interaction.user)
    people = [asker if row.user_id == asker.id else row.standing for row in rows]
    return markdown_names(people, language_of(interaction.locale))


def _top_line(interaction: discord.Interaction, row: BoardRow, name: str) -> str:
    medal = MEDALS.get(row.place) if row.score else None
    place = medal or say_to(interaction, "top-place", place=row.place)
    if isinstance(standing := row.standing, DailyStanding):
        language = language_of(interaction.locale)
        return daily_display.board_line(place, name, standing.score, language)
    return say_to(
        interaction,
        "top-line",
        place=place,
        name=name,
        games=standing.games,
        wins=say_to(interaction, "wins", count=standing.wins),
        accuracy=_accuracy(interaction, standing.accuracy),
        fastest=_time(interaction, standing.fastest and standing.fastest / 1000),
    )


def _name(interaction: discord.Interaction, person: Player) -> str:
    return markdown_names([person], language_of(interaction.locale))[0]


def _accuracy(interaction: discord.Interaction, share: float | None) -> str:
    return NOTHING if share is None else say_to(interaction, "percent", percent=round(100 * share))


def _time(interaction: discord.Interaction, seconds: float | None) -> str:
    return NOTHING if seconds is None else say_to(interaction, "seconds", seconds=seconds)
