"""A server's records, and being forgotten."""

import logging
from collections.abc import Awaitable

import discord
from discord import ButtonStyle

from ..channel.registry import GameRegistry
from ..channel.requests import NO_MENTIONS
from ..display import buttons, components
from ..display.components import View
from ..display.names import as_markdown, visible
from ..display.text import medal
from ..store import Store, StoreError
from .replies import deliver, say_to

log = logging.getLogger(__name__)

NOTHING = "–"


class Records:
    def __init__(self, registry: GameRegistry) -> None:
        self._registry = registry

    async def stats(self, interaction: discord.Interaction, player: discord.User | None) -> None:
        await answer(
            interaction, stats(self._registry.store, interaction, player or interaction.user)
        )

    async def top(self, interaction: discord.Interaction, board: str) -> None:
        await answer(interaction, top(self._registry.store, interaction))

    async def ask_to_forget(self, interaction: discord.Interaction) -> None:
        await ask_to_forget(interaction)

    async def ask_to_reset(
        self, interaction: discord.Interaction, player: discord.User | None
    ) -> None:
        raise NotImplementedError

    async def press(self, interaction: discord.Interaction, custom_id: str) -> None:
        await answer_forget(self._registry, interaction, custom_id == buttons.FORGET)


def name_of(user: discord.User | discord.Member) -> str:
    return _name(user.display_name, user.name)


async def stats(
    store: Store, interaction: discord.Interaction, player: discord.User | discord.Member
) -> str:
    assert interaction.guild_id
    record = await store.stats(interaction.guild_id, player.id)
    if record is None:
        return say_to(interaction, "stats-none", name=name_of(player))
    return say_to(
        interaction,
        "stats",
        name=name_of(player),
        games=record.games,
        wins=say_to(interaction, "wins", count=record.wins),
        accuracy=_accuracy(interaction, record.accuracy),
        steals=record.steals,
        protections=record.protections,
        median=_time(interaction, record.median),
        fastest=_time(interaction, record.fastest),
    )


async def top(store: Store, interaction: discord.Interaction) -> str:
    assert interaction.guild_id
    lines = [
        say_to(
            interaction,
            "top-line",
            place=medal(place),
            name=_name(standing.name, standing.username),
            games=standing.games,
            wins=say_to(interaction, "wins", count=standing.wins),
            accuracy=_accuracy(interaction, standing.accuracy),
            fastest=_time(interaction, standing.fastest),
        )
        for place, standing in enumerate(await store.top(interaction.guild_id))
    ]
    if not lines:
        return say_to(interaction, "top-none")
    return "\n".join(("### " + say_to(interaction, "top-title"), *lines))


async def answer(interaction: discord.Interaction, lookup: Awaitable[str]) -> None:
    """Answer for all to see. The store gives up well inside Discord's three seconds."""
    text, failed = await _or_apology(interaction, lookup)
    send = interaction.response.send_message
    await deliver(send(text, ephemeral=failed, allowed_mentions=NO_MENTIONS))


async def ask_to_forget(interaction: discord.Interaction) -> None:
    view = View(
        components.text(say_to(interaction, "forget-question")),
        components.row(
            components.button(
                buttons.FORGET, say_to(interaction, "button-forget"), style=ButtonStyle.danger
            ),
            components.button(buttons.KEEP, say_to(interaction, "button-keep")),
        ),
    )
    send = interaction.response.send_message
    await deliver(send(view=view, ephemeral=True, allowed_mentions=NO_MENTIONS))


async def answer_forget(
    registry: GameRegistry, interaction: discord.Interaction, is_sure: bool
) -> None:
    async def outcome() -> str:
        if not is_sure:
            return say_to(interaction, "forget-kept")
        is_known_elsewhere = await registry.forget(interaction.user.id)
        return say_to(interaction, "forget-almost" if is_known_elsewhere else "forget-done")

    await deliver(interaction.response.defer())
    text, _ = await _or_apology(interaction, outcome())
    view = View(components.text(text))
    await deliver(interaction.edit_original_response(view=view, allowed_mentions=NO_MENTIONS))


async def _or_apology(interaction: discord.Interaction, text: Awaitable[str]) -> tuple[str, bool]:
    try:
        return await text, False
    except StoreError as error:
        log.warning("%s", error)
        return say_to(interaction, "reply-no-records"), True


def _name(name: str, username: str) -> str:
    return as_markdown(visible(name) or visible(username) or NOTHING)


def _accuracy(interaction: discord.Interaction, share: float | None) -> str:
    return NOTHING if share is None else say_to(interaction, "percent", percent=round(100 * share))


def _time(interaction: discord.Interaction, milliseconds: float | None) -> str:
    if milliseconds is None:
        return NOTHING
    return say_to(interaction, "seconds", seconds=milliseconds / 1000)
