"""`/monos table`: bringing the table down to the bottom of the channel."""

import discord

from ..channel.game import ChannelGame
from ..channel.permissions import bar_to_posting
from ..table.state import Round
from .replies import reply, say_to


async def move_table(game: ChannelGame, interaction: discord.Interaction) -> None:
    table = game.table
    if barred := bar_to_posting(table.missing):
        name = say_to(interaction, f"permission-{barred}")
        await reply(interaction, "notice-missing", names=name, count=1)
        return
    # The reply goes first, so that the table ends up beneath it.
    soon = isinstance(table.phase, Round)
    await reply(interaction, "reply-moving-soon" if soon else "reply-moving")
    game.post.ask_to_move()
