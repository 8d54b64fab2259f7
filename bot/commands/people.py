"""Discord's users as players."""

import discord

from ..channel import GameRegistry
from ..place import Place
from ..table import events
from ..table.state import Player

User = discord.User | discord.Member


def player_of(user: User) -> Player:
    return Player(user.id, user.display_name, user.name)


def note_name(registry: GameRegistry, interaction: discord.Interaction) -> None:
    """Give the user's current name to the channel's table and to the leaderboard.

    The leaderboard takes names only from interactions, since a table's may be out of date.
    """
    player = player_of(interaction.user)
    if game := registry.find(interaction.channel_id):
        if game.table.has_old_name_for(player):
            game.apply(events.Rename(player))
        elif game.table.participant(player).has_pressed:
            return  # Their first press gave this name, so a slap need not cost a write.
    registry.store.rename(Place.of(interaction).records_id, player)
