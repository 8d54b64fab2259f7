"""The permissions that Monos needs, and which of them a channel withholds."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)


def missing(granted: discord.Permissions, channel: object, *, reactions: bool) -> tuple[str, ...]:
    """Those that this game would use and cannot, by discord.py's names."""
    send = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    used = ["view_channel", send, "attach_files"]
    if reactions:
        used += ["read_message_history", "add_reactions"]
    return tuple(name for name in used if not getattr(granted, name))


def bar_to_posting(lacking: tuple[str, ...]) -> str | None:
    return next((name for name in lacking if name.startswith(("view_", "send_"))), None)


def cached_missing(
    client: discord.Client, channel_id: int, *, reactions: bool
) -> tuple[str, ...] | None:
    """What the gateway last said, if anything, for when there is no interaction to ask."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return None
    try:
        return missing(channel.permissions_for(channel.guild.me), channel, reactions=reactions)
    except discord.ClientException:  # A thread whose parent is not cached.
        return None
