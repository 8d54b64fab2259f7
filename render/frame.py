"""Lays a scene's pieces out as palette indices, a byte a pixel, and encodes them."""

from functools import cache

from PIL import Image

from . import png
from .colours import FELT, RGB, mix
from .compose import compose
from .lesson import draw_lesson
from .lettering import coverage, load_fonts
from .pieces import STYLES, Patch, Stamp, Style
from .scene import Lesson, Scene
from .stored import CLEAR, drawable_characters, sprite_sheet

SHADES = 6
"""How many steps lead from paper to ink at the edge of a letter."""


def draw(scene: Scene) -> bytes:
    """The scene as a PNG, quickly enough to be called on an event loop."""
    if isinstance(scene, Lesson):
        return draw_lesson(scene)
    width, height, pieces = compose(scene)
    palette, sprites = sprite_sheet()
    # An extra column of zeros at the left is the byte that PNG wants before each row.
    canvas = Image.new("L", (1 + width, height), _index(FELT))
    canvas.paste(0, (0, 0, 1, height))
    for piece in pieces:
        if isinstance(piece, Stamp):
            pixels, mask = sprites[piece.sprite]
            canvas.paste(pixels, (1 + piece.left, piece.top), mask)
        elif isinstance(piece, Patch):
            left, top, right, bottom = piece.box
            canvas.paste(_index(piece.colour), (1 + left, top, 1 + right, bottom))
        else:
            line = piece.line
            shaded = coverage(line).translate(_shades(piece.style))
            pixels = Image.frombuffer("L", (line.width, line.height), shaded)
            canvas.paste(pixels, (1 + piece.left, piece.top))
    return png.encode(canvas.tobytes(), width, height, palette)


def warm_up() -> None:
    """Loads the sprites and fonts, so that the first frame is as quick as the rest."""
    drawable_characters()
    load_fonts()
    for style in STYLES:
        _shades(style)


def shades_of(style: Style) -> list[RGB]:
    return [mix(style.paper, style.ink, step / SHADES) for step in range(SHADES + 1)]


@cache
def _shades(style: Style) -> bytes:
    """The palette index for each amount of ink, from 0 to 255."""
    indices = [_index(shade) for shade in shades_of(style)]
    return bytes(indices[round(ink * SHADES / 255)] for ink in range(256))


@cache
def _index(colour: RGB) -> int:
    return sprite_sheet().palette.index(colour, CLEAR + 1)
