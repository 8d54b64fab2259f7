"""The least that a discord.py client must do to show the same messages, with no game behind them.

`python -m tests.bench.bare SCRIPT` acknowledges each interaction, and then sends the frames that
the script lists for it. Each is laid out with discord.py's components, around a ready picture.
"""

import asyncio
import io
import itertools
import os
import pickle
import sys
import time
from pathlib import Path

import discord
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

ROW, BUTTON, TEXT, GALLERY, CONTAINER = 1, 2, 10, 12, 17


def outline(component):
    """A component from a message, as plain tuples, which the garbage collector need not follow."""
    kind = component["type"]
    if kind == BUTTON:
        emoji = component.get("emoji") or {}
        details = (component[key] for key in ("custom_id", "label", "style"))
        return kind, *details, component.get("disabled", False), emoji.get("name"), emoji.get("id")
    if kind == TEXT:
        return kind, component["content"]
    if kind == GALLERY:
        return kind, component["items"][0]["description"]
    return kind, component.get("accent_color"), *map(outline, component["components"])


class Bare(discord.AutoShardedClient):
    """It has the intents and the caches of `monos run`."""

    def __init__(self, picture, script):
        super().__init__(
            shard_count=1,
            intents=discord.Intents(guilds=True, guild_messages=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            chunk_guilds_at_startup=False,
            member_cache_flags=discord.MemberCacheFlags.none(),
            guild_ready_timeout=0.5,
        )
        self._picture = picture
        self._script = {channel: iter(steps) for channel, steps in script.items()}
        self._serial = itertools.count()

    async def on_interaction(self, interaction):
        arrived, frames = time.monotonic(), next(self._script[interaction.channel_id])
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()
        for delay, parts in frames:
            if interaction.response.is_done():
                await asyncio.sleep(arrived + delay - time.monotonic())
                view, files = self._frame(parts)
                await interaction.edit_original_response(view=view, attachments=files)
            else:
                await interaction.response.send_message(view=self._frame(parts)[0])

    def _frame(self, parts):
        view, files = ui.LayoutView(timeout=None), []
        for part in parts:
            view.add_item(self._item(part, files))
        view.stop()
        return view, files

    def _item(self, part, files):
        kind, first, *rest = part
        if kind == BUTTON:
            label, style, disabled, name, emoji_id = rest
            return ui.Button(
                custom_id=first,
                label=label,
                style=discord.ButtonStyle(style),
                disabled=disabled,
                emoji=name and discord.PartialEmoji(name=name, id=emoji_id and int(emoji_id)),
            )
        if kind == TEXT:
            return ui.TextDisplay(first)
        if kind == GALLERY:
            files.append(discord.File(io.BytesIO(self._picture), f"{next(self._serial)}.png"))
            return ui.MediaGallery(discord.MediaGalleryItem(files[-1].uri, description=first))
        children = [self._item(child, files) for child in rest]
        return (
            ui.ActionRow(*children) if kind == ROW else ui.Container(*children, accent_colour=first)
        )


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Bare(*pickle.loads(Path(sys.argv[1]).read_bytes())).run(os.environ["DISCORD_TOKEN"])
