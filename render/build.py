"""Draws the sprites and emoji and stores them in the package: `python -m render.build`.

Run it after changing anything in `render.art`, the colours or the sizes. It needs the `dev` extra.
"""

import json
import textwrap
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image

from . import stored
from .art.cards import CardPainter
from .art.catalogue import draw_sprites
from .art.palette import choose_palette
from .fonts import FONT_FILE
from .layout import Box
from .scene import FACES

_SHEET_WIDTH = 1120


def build(folder: Path) -> None:
    _store_sprites(folder)
    _store_emoji(folder)
    lines = textwrap.wrap(font_characters(), 80, break_on_hyphens=False)
    _write(folder / stored.CHARACTERS, "\n".join(lines))


def font_characters() -> str:
    """The letters, digits, punctuation and symbols that the font has."""
    with TTFont(str(FONT_FILE)) as font:
        characters = map(chr, sorted(font.getBestCmap()))
    return "".join(each for each in characters if unicodedata.category(each)[0] in "LNPS")


def _store_sprites(folder: Path) -> None:
    sprites = draw_sprites()
    palette = choose_palette(sprites.values())
    boxes = _pack(sprites)
    sheet = Image.new("L", (_SHEET_WIDTH, max(box.bottom for box in boxes.values())), stored.CLEAR)
    for name, box in boxes.items():
        sheet.paste(palette.index(sprites[name]), box)
    sheet.putpalette([channel for colour in palette.entries for channel in colour])
    sheet.save(folder / stored.SHEET, optimize=True)
    entries = (f"{json.dumps(name)}: {list(box)}" for name, box in boxes.items())
    _write(folder / stored.INDEX, "{\n" + ",\n".join(entries) + "\n}")


def _pack(sprites: dict[str, Image.Image]) -> dict[str, Box]:
    """A place on the sheet for each sprite, in rows, tallest first."""
    boxes = {}
    left = top = bottom = 0
    for name, sprite in sorted(sprites.items(), key=lambda named: -named[1].height):
        if left + sprite.width > _SHEET_WIDTH:
            left, top = 0, bottom
        boxes[name] = Box(left, top, left + sprite.width, top + sprite.height)
        left, bottom = boxes[name].right, max(bottom, boxes[name].bottom)
    return boxes


def _store_emoji(folder: Path) -> None:
    painter = CardPainter()
    for face in FACES:
        path = folder / stored.emoji_file(face)
        path.parent.mkdir(exist_ok=True)
        painter.emoji(face).quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def _write(path: Path, text: str) -> None:
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    build(stored.ASSETS)
