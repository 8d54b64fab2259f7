"""How to play: one picture and a few lines."""

import asyncio
from dataclasses import fields
from functools import cache

import discord

from .. import render
from .components import View, text
from .message import Frame, attach
from .words import say


async def lesson(language: str, *, picture: bool) -> Frame:
    files: list[discord.File] = []
    words = text(say(language, "rules"))
    if not picture:
        return Frame(View(words), files)
    png = await asyncio.to_thread(_picture, language)
    return Frame(View(attach(png, say(language, "rules-alt"), files), words), files)


@cache
def _picture(language: str) -> bytes:
    words = {part.name: say(language, f"lesson-{part.name}") for part in fields(render.Lesson)}
    return render.draw_lesson(render.Lesson(**words))
