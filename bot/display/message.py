"""A table as one Components V2 message."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from uuid import uuid4

import discord

from .. import render
from ..table.lobby import offers_rematch
from ..table.state import Ended, Ending, Table
from . import buttons, components, text
from .alt_text import alt_text, describe
from .components import Component, View
from .scene import scene_of
from .wording import DisplayFeatures, Wording


class Frame(NamedTuple):
    """Good for one request: discord.py uses a file up as it sends it."""

    view: View
    files: list[discord.File]


def frame_of(table: Table, features: DisplayFeatures) -> Frame:
    files: list[discord.File] = []
    return Frame(View(*_items(table, Wording(table, features), files)), files)


def attach(png: bytes, description: str, files: list[discord.File]) -> Component:
    # Clients cache by name, so each picture needs a new one.
    files.append(discord.File(BytesIO(png), f"monos-{uuid4().hex[:12]}.png"))
    return components.gallery(files[-1].filename, description)


def _items(table: Table, wording: Wording, files: list[discord.File]) -> Iterator[Component]:
    ending = table.phase.ending if isinstance(table.phase, Ended) else None
    if ending is None and table.game is None:
        lobby = components.text(text.lobby_text(table, wording))
        yield components.container(lobby, *buttons.lobby_rows(wording))
        return
    # Drawing the table may be what crashed, and a table that kept being deleted is not wanted.
    if table.game is not None and ending not in (Ending.CRASHED, Ending.DELETED):
        # No container here: its padding would cost the picture a tenth of a phone's width.
        yield components.text(text.above_picture(table, wording))
        if wording.features.picture and "attach_files" not in table.missing:
            yield attach(render.draw(scene_of(table, wording)), alt_text(table, wording), files)
        else:
            yield components.text("\n".join(describe(table, wording, wording.name)))
    if ending is None:
        yield components.text(text.question(table, wording))
        yield from buttons.table_rows(table, wording)
    else:
        rematch = [buttons.rematch_row(wording)] if offers_rematch(table) else []
        closing = components.text(text.ending_text(table, ending, wording))
        yield components.container(closing, *rematch)
