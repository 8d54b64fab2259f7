"""A server's records: showing them, resetting them, and being forgotten."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import ButtonStyle

from ..channel import GameRegistry
from ..days import date_of
from ..delivery import Delivery, Reply, acknowledge, answer, replace_answer
from ..display import buttons, components
from ..display.daily_result import board_line
from ..display.names import drawable_name, markdown_names
from ..display.player_card import player_card
from ..display.text import MEDALS
from ..display.words import language_of
from ..place import Place
from ..records import BoardRow, PlayerRecord, Records, RecordsError, today
from ..store import BOARD_LINES, DailyStanding, StoreError
from ..table.state import Player
from .cooldown import Cooldown
from .people import player_of
from .replies import privacy_link, reply, say_to

log = logging.getLogger(__name__)

NOTHING = "–"
NO_RECORD = PlayerRecord(0, 0, None, 0, 0, None, None, None, 0)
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
    def __init__(self, registry: GameRegistry, delivery: Delivery) -> None:
        self._registry = registry
        self._delivery = delivery
        self._cards = Cooldown()
        self._store = registry.store
        self._records = Records(lambda: registry)

    async def stats(self, interaction: discord.Interaction, player: User | None) -> None:
        """The text goes first, since an upload would count against Discord's three seconds."""
        person, records_id = player_of(player or interaction.user), Place.of(interaction).records_id
        assert person.id
        try:
            record = await self._records.player(records_id, person.id)
        except RecordsError as error:
            await _apologise(interaction, error)
            return
        figures = _figures(interaction, record or NO_RECORD)
        words = _stats_text(interaction, person, record, figures)
        if not self._cards.allows(interaction):
            await self._answer(interaction, f"{words}\n{say_to(interaction, 'picture-soon')}")
        elif await self._answer(interaction, [components.text(words)]):
            with suppress(StoreError):
                times = await self._store.recent_times(records_id, person.id)
                language = language_of(interaction.locale)
                card = player_card(drawable_name(person, language), figures, times, language)
                await self._delivery.show_answer(
                    interaction, lambda use: [components.text(words), *[card] * use.picture]
                )

    async def top(self, interaction: discord.Interaction, board: str) -> None:
        try:
            await self._answer(interaction, await self._top(interaction, board))
        except RecordsError as error:
            await _apologise(interaction, error)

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

    async def _answer(self, interaction: discord.Interaction, content: Reply) -> bool:
        """For all to see, unless it was asked for by a private button, or would push a game up."""
        has_game = self._registry.find(interaction.channel_id) is not None
        is_private = has_game or interaction.message is not None
        return await answer(interaction, content, private=is_private) is None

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


async def _apologise(interaction: discord.Interaction, error: RecordsError) -> None:
    """The store gives up well inside Discord's three seconds."""
    log.warning("%s", error)
    await reply(interaction, "reply-no-records")


def _figures(interaction: discord.Interaction, record: PlayerRecord) -> dict[str, str]:
    return {
        "wins": say_to(interaction, "out-of", part=record.wins, whole=record.games),
        "accuracy": _accuracy(interaction, record.accuracy),
        "median": _time(interaction, record.median),
        "fastest": _time(interaction, record.fastest),
        "best": _time(interaction, record.daily_best, "seconds-exact"),
        "streak": say_to(interaction, "days", count=record.daily_streak),
    }


def _stats_text(
    interaction: discord.Interaction,
    person: Player,
    record: PlayerRecord | None,
    figures: dict[str, str],
) -> str:
    name = _name(interaction, person)
    if record is None:
        return say_to(interaction, "stats-none", name=name)
    lines = [say_to(interaction, "stats-title", name=name)]
    if record.games:
        arguments: dict[str, str | float] = {
            **figures,
            "wins": say_to(interaction, "wins", count=record.wins),
            "games": record.games,
            "steals": record.steals,
            "protections": record.protections,
        }
        lines.append(say_to(interaction, "stats", **arguments))
    if record.daily_best or record.daily_streak or not record.games:
        lines.append(say_to(interaction, "stats-daily", **figures))
    return "\n".join(lines)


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
        return board_line(place, name, standing.score, standing.is_guess, language)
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


def _time(interaction: discord.Interaction, seconds: float | None, form: str = "seconds") -> str:
    return NOTHING if seconds is None else say_to(interaction, form, seconds=seconds)
