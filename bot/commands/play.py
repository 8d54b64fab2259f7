"""Starting and joining games, and pressing their buttons."""

import discord

from ..channel.game import ChannelGame
from ..channel.registry import GameRegistry
from ..channel.requests import NO_MENTIONS
from ..channel.shard import stamp_of
from ..display import buttons
from ..display.lesson import lesson
from ..display.words import language_of
from ..table import events, lobby
from ..table.events import Refusal
from ..table.state import Player, Table
from . import records
from .replies import acknowledge, deliver, refuse, reply, say_to, whisper


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name, user.name)


async def start(registry: GameRegistry, interaction: discord.Interaction, table: Table) -> None:
    """Open this lobby, or seat the caller at the game that the channel already has."""
    if session := registry.find(interaction.channel_id):
        await _join_by_command(session, interaction)
    elif registry.is_full:
        await reply(interaction, "reply-busy")
    else:
        registry.start(interaction, table)


async def show_rules(interaction: discord.Interaction) -> None:
    language, picture = language_of(interaction.locale), interaction.app_permissions.attach_files
    # An upload counts against the three seconds, so the acknowledgement goes first.
    if await deliver(interaction.response.defer(ephemeral=True, thinking=True)):
        view, files = await lesson(language, picture=picture)
        edit = interaction.edit_original_response
        await deliver(edit(view=view, attachments=files, allowed_mentions=NO_MENTIONS))


async def press(
    registry: GameRegistry, interaction: discord.Interaction, custom_id: str, arrived: float
) -> None:
    assert interaction.message is not None
    message_id = interaction.message.id
    match custom_id:
        case buttons.RULES:
            await show_rules(interaction)
        case buttons.REMATCH:
            await _rematch(registry, interaction, message_id)
        case buttons.FORGET | buttons.KEEP:
            await records.answer_forget(registry, interaction, custom_id == buttons.FORGET)
        case _:
            session, event = (
                registry.find(interaction.channel_id),
                _event_of(interaction, custom_id),
            )
            if session and event and session.post.is_table(message_id):
                await _press_on_table(session, interaction, event, arrived)
            else:
                await _press_on_old_table(registry, interaction, custom_id)


async def _press_on_table(
    session: ChannelGame, interaction: discord.Interaction, event: events.Request, arrived: float
) -> None:
    session.note_permissions(interaction)
    refusal = session.game.apply(event, arrived)
    if refusal not in (None, Refusal.ALREADY_SEATED):
        await refuse(interaction, refusal)
    # Only a silent acknowledgement leaves the table as the token's `@original`.
    elif await acknowledge(interaction):
        session.post.offer_token(interaction, arrived)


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


async def _press_on_old_table(
    registry: GameRegistry, interaction: discord.Interaction, custom_id: str
) -> None:
    assert interaction.message is not None
    finished = registry.rematches.just_finished(interaction.message.id)
    was_player = finished and finished.seat_of(interaction.user.id) is not None
    # A slap made before the winner showed is merely late, and a reply would push the winner away.
    if was_player and custom_id in buttons.ids_on(interaction.message):
        await acknowledge(interaction)
    else:
        await refuse(interaction, Refusal.OVER)


async def _rematch(
    registry: GameRegistry, interaction: discord.Interaction, message_id: int
) -> None:
    finished, user = registry.rematches.find(message_id), interaction.user.id
    if finished is None:
        await refuse(interaction, Refusal.OVER)
    elif finished.seat_of(user) is None:
        await reply(interaction, "reply-not-your-rematch")
    else:
        await start(
            registry, interaction, lobby.open_rematch(finished, user, registry.services.now())
        )


async def _join_by_command(session: ChannelGame, interaction: discord.Interaction) -> None:
    session.note_permissions(interaction)
    if refusal := session.game.apply(events.Join(player_of(interaction.user))):
        message_id = f"refusal-{refusal}"
    elif session.game.table.seat_of(interaction.user.id) is None:
        message_id = "reply-seated-soon"
    else:
        message_id = "reply-seated"
    link = say_to(interaction, "table-link", url=session.url) if session.url else ""
    await whisper(interaction, f"{say_to(interaction, message_id)} {link}".strip())
