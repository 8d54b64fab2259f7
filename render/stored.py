"""Reads what `python -m render.build` stored in the package."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from .colours import RGB
from .scene import Face

ASSETS = Path(__file__).with_name("assets")
SHEET = "sprites.png"
INDEX = "sprites.json"
CHARACTERS = "characters.txt"
CLEAR = 0
"""The palette index that stands for a sprite's transparent pixels."""


class Sprite(NamedTuple):
    pixels: Image.Image
    mask: Image.Image | None


class Sheet(NamedTuple):
    palette: tuple[RGB, ...]
    sprites: dict[str, Sprite]


@cache
def sprite_sheet() -> Sheet:
    boxes = json.loads((ASSETS / INDEX).read_bytes())
    with Image.open(ASSETS / SHEET) as sheet:
        channels = sheet.getpalette() or []
        indices = Image.frombytes("L", sheet.size, sheet.tobytes())
    palette = tuple(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
    return Sheet(palette, {name: _sprite(indices.crop(box)) for name, box in boxes.items()})


@cache
def drawable_characters() -> frozenset[str]:
    return frozenset((ASSETS / CHARACTERS).read_text(encoding="utf-8")) - {"\n"}


def emoji_file(face: Face) -> str:
    return f"emoji/{face.colour}-{face.pose}.png"


def emoji_png(face: Face) -> bytes:
    """A card, or a grey side, as a 128 by 128 PNG. Its bytes change only when its art does."""
    return (ASSETS / emoji_file(face)).read_bytes()


_OPAQUE = [0 if index == CLEAR else 255 for index in range(256)]


def _sprite(pixels: Image.Image) -> Sprite:
    has_holes = CLEAR in pixels.tobytes()
    return Sprite(pixels, pixels.point(_OPAQUE, "1") if has_holes else None)
