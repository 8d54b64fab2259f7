"""A table as one Components V2 message."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple
from uuid import uuid4

import discord
from discord import ui

from .. import render
from ..table.lobby import offers_rematch
from ..table.state import Ended, Ending, Table
from . import buttons, text
from .alt_text import alt_text, describe
from .scene import scene_of
from .wording import DisplayFeatures, Wording

GOLD = 0xFFC93C


class Frame(NamedTuple):
    """Good for one request: discord.py uses a file up as it sends it."""

    view: ui.LayoutView
    files: list[discord.File]

    def release(self) -> None:
        """Undo discord.py's reference cycles, which would leave work for the garbage collector."""
        for item in list(self.view.walk_children()):
            if isinstance(item, ui.ActionRow | ui.Container):
                item.clear_items()
        self.view.clear_items()
        for file in self.files:
            vars(file.fp).clear()


def frame_of(table: Table, features: DisplayFeatures) -> Frame:
    files: list[discord.File] = []
    return Frame(buttons.stopped_view(*_items(table, Wording(table, features), files)), files)


def attach(png: bytes, description: str, files: list[discord.File]) -> ui.MediaGallery[Any]:
    # Clients cache by name, so each picture needs a new one.
    files.append(discord.File(BytesIO(png), f"monos-{uuid4().hex[:12]}.png"))
    return ui.MediaGallery(discord.MediaGalleryItem(files[-1].uri, description=description))


def _items(table: Table, wording: Wording, files: list[discord.File]) -> Iterator[ui.Item[Any]]:
    ending = table.phase.ending if isinstance(table.phase, Ended) else None
    if ending is None and table.game is None:
        lobby: ui.TextDisplay[Any] = ui.TextDisplay(text.lobby_text(table, wording))
        yield ui.Container(lobby, *buttons.lobby_rows(wording), accent_colour=GOLD)
        return
    # Drawing the table may be what crashed, and a table that kept being deleted is not wanted.
    if table.game is not None and ending not in (Ending.CRASHED, Ending.DELETED):
        # No container here: its padding would cost the picture a tenth of a phone's width.
        yield ui.TextDisplay(text.above_picture(table, wording))
        if wording.features.picture and "attach_files" not in table.missing:
            yield attach(render.draw(scene_of(table, wording)), alt_text(table, wording), files)
        else:
            yield ui.TextDisplay("\n".join(describe(table, wording, wording.name)))
    if ending is None:
        yield ui.TextDisplay(text.question(table, wording))
        yield from buttons.table_rows(table, wording)
    else:
        rematch = [buttons.rematch_row(wording)] if offers_rematch(table) else []
        closing: ui.TextDisplay[Any] = ui.TextDisplay(text.ending_text(table, ending, wording))
        yield ui.Container(closing, *rematch, accent_colour=GOLD)
