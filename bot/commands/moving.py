"""`/monos table`: bringing the table down to the bottom of the channel."""

import discord

from ..channel import ChannelGame
from ..delivery import answer, invite_link
from ..display.notices import Notice
from ..display.words import language_of
from .replies import reply, say_to


async def move_table(game: ChannelGame, interaction: discord.Interaction) -> None:
    may_move = game.may_move(interaction.user.id)
    if obstacle := game.access.obstacle_to_posting:
        notice = Notice((obstacle,), invite_link(interaction.application_id))
        await _refuse(game, interaction, notice.text(language_of(interaction.locale)))
    elif not may_move:
        await _refuse(game, interaction, say_to(interaction, "reply-moved-lately"))
    else:
        # The reply goes first, so that the table ends up beneath it.
        await reply(interaction, "reply-moving-soon" if game.must_wait_to_move else "reply-moving")
    if may_move:
        game.move()


async def _refuse(game: ChannelGame, interaction: discord.Interaction, reason: str) -> None:
    link = say_to(interaction, "table-link", url=game.url) if game.url else ""
    await answer(interaction, f"{reason} {link}".strip())
