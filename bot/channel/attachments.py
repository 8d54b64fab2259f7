"""A message's pictures: which to upload, which to keep, and what Discord's reply says of them."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from secrets import token_hex
from typing import Any, NamedTuple, TypeAlias

import discord

from .. import render
from ..display.components import Content, Picture, View, gallery
from .clock import stamp_of
from .requests import NO_MENTIONS


class Attached(NamedTuple):
    """A picture on a message. In an edit's `attachments`, it stands for "keep this"."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "filename": self.filename}


Pictures: TypeAlias = Mapping[str, Attached]
"""By the part of the file's name that says which scene it shows, to this process."""


class Outgoing:
    """Content, ready for one request: discord.py uses a file up as it sends it.

    The first picture is always uploaded, since its id may be Discord's only time for the edit.
    """

    def __init__(self, content: Content, keepable: Pictures) -> None:
        self.files: list[discord.File] = []
        self.kept: dict[str, Attached] = {}
        parts = (
            gallery(self._attach(part.scene, keepable), part.description)
            if isinstance(part, Picture)
            else part
            for part in content
        )
        self._view = View(*parts)

    def as_edit(self) -> dict[str, Any]:
        attachments = [*self.files, *self.kept.values()]
        return {"view": self._view, "attachments": attachments, "allowed_mentions": NO_MENTIONS}

    def as_new_message(self) -> dict[str, Any]:
        files = {"files": self.files} if self.files else {}
        return {"view": self._view, **files, "allowed_mentions": NO_MENTIONS}

    def lost_a_picture(self, shown: Pictures) -> bool:
        return not self.kept.keys() <= shown.keys()

    def release(self) -> None:
        """Undo discord.py's reference cycles, which would leave work for the garbage collector."""
        for file in self.files:
            vars(file.fp).clear()

    def _attach(self, scene: render.Scene, keepable: Pictures) -> str:
        key = f"monos-{abs(hash(scene)):x}"
        if self.files and key in keepable:
            self.kept[key] = keepable[key]
            return keepable[key].filename
        # Clients cache by name, so each upload needs a new one.
        self.files.append(discord.File(BytesIO(render.draw(scene)), f"{key}-{token_hex(4)}.png"))
        return self.files[-1].filename


def pictures_on(message: discord.Message | None) -> Pictures:
    """A Components V2 message lists its files only in its components."""
    pictures = _attached(message) if message else ()
    return {picture.filename.rpartition("-")[0]: picture for picture in pictures}


def stamp_of_edit(message: discord.Message, *, after: int) -> int | None:
    """Discord's time for the latest edit, which is known to have come `after` an earlier stamp.

    An edit may leave `edited_timestamp` null or as it was. A new attachment's id is a stamp too.
    """
    if message.edited_at and (edited := round(message.edited_at.timestamp() * 1000)) > after:
        return edited
    uploaded = max((stamp_of(picture.id) for picture in _attached(message)), default=after)
    return uploaded if uploaded > after else None


async def fetch_original(interaction: discord.Interaction) -> discord.Message:
    """Unlike `original_response`, this does not answer a second time from a cache."""
    return await interaction.followup.fetch_message("@original")  # type: ignore[arg-type]


def _attached(message: discord.Message) -> Iterator[Attached]:
    for component in message.components:
        if isinstance(component, discord.MediaGalleryComponent):
            for media in (item.media for item in component.items):
                if media.attachment_id:
                    filename = media.url.partition("?")[0].rpartition("/")[2]
                    yield Attached(media.attachment_id, filename)
