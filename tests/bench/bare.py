"""The least that a discord.py client must do to show the same messages, with no game behind them.

`python -m tests.bench.bare SCRIPT` acknowledges each interaction, and then sends the frames that
the script lists for it. Each is laid out with discord.py's components, around ready pictures.
It has the options, the parsing, the collector and the event loop of `monos run`.
"""

import asyncio
import gc
import io
import itertools
import os
import pickle
import sys
import time
from pathlib import Path
from typing import NamedTuple

import discord
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import tuning

ROW, BUTTON, TEXT, GALLERY, CONTAINER = 1, 2, 10, 12, 17


def outline(component, upload_of):
    """A component from a message, as plain tuples, which the garbage collector need not follow.

    `upload_of` gives a picture's key among the ready ones, or None if the message had it already.
    """
    kind = component["type"]
    if kind == BUTTON:
        emoji = component.get("emoji") or {}
        details = (component[key] for key in ("custom_id", "label", "style"))
        return kind, *details, component.get("disabled", False), emoji.get("name"), emoji.get("id")
    if kind == TEXT:
        return kind, component["content"]
    if kind == GALLERY:
        (item,) = component["items"]
        return kind, item["description"], upload_of(item["media"])
    children = (outline(child, upload_of) for child in component["components"])
    return kind, component.get("accent_color"), *children


class Kept(NamedTuple):
    """An attachment that an edit keeps."""

    id: int
    filename: str

    def to_dict(self):
        return self._asdict()


class Bare(discord.AutoShardedClient):
    def __init__(self, pictures, script):
        super().__init__(shard_count=1, **tuning.CLIENT_OPTIONS)
        tuning.skip_parsing_messages(self)
        self._pictures = pictures
        self._shown = {}
        self._script = {channel: iter(steps) for channel, steps in script.items()}
        self._serial = itertools.count()

    async def on_interaction(self, interaction):
        arrived, frames = time.monotonic(), next(self._script[interaction.channel_id])
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()
        for delay, parts in frames:
            if interaction.response.is_done():
                await asyncio.sleep(arrived + delay - time.monotonic())
                view, files = self._frame(parts, self._shown.get(interaction.channel_id))
                message = await interaction.edit_original_response(view=view, attachments=files)
                galleries = (c for c in message.components if c.type.value == GALLERY)
                self._shown[interaction.channel_id] = [
                    Kept(gallery.items[0].media.attachment_id, file.filename)
                    for gallery, file in zip(galleries, files, strict=True)
                ]
            else:
                await interaction.response.send_message(view=self._frame(parts, None)[0])

    def _frame(self, parts, shown):
        view, files = ui.LayoutView(timeout=None), []
        for part in parts:
            if part[0] != GALLERY:
                view.add_item(self._item(part))
                continue
            _, description, upload = part
            if upload is None:
                files.append(shown[len(files)])
            else:
                picture = io.BytesIO(self._pictures[upload])
                files.append(discord.File(picture, f"{next(self._serial)}.png"))
            url = f"attachment://{files[-1].filename}"
            view.add_item(ui.MediaGallery(discord.MediaGalleryItem(url, description=description)))
        view.stop()
        return view, files

    def _item(self, part):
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
        children = [self._item(child) for child in rest]
        return (
            ui.ActionRow(*children) if kind == ROW else ui.Container(*children, accent_colour=first)
        )


async def main(script):
    async with Bare(*pickle.loads(script.read_bytes())) as client:
        await client.login(os.environ["DISCORD_TOKEN"])
        gc.freeze()
        await client.connect()


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    discord.utils.setup_logging()
    tuning.run_tuned(main(Path(sys.argv[1])))
