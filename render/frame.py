"""Lays a scene's pieces out as palette indices, a byte a pixel, and encodes them."""

from functools import cache, lru_cache
from typing import assert_never

from PIL import Image, ImageDraw

from . import png
from .board import compose_board
from .colours import FELT, RGB, mix
from .lesson import compose_lesson
from .lettering import coverage, load_fonts
from .pieces import STYLES, Composition, Patch, Shape, Stamp, Stroke, Style
from .player_card import compose_player_card
from .recap import compose_recap
from .review import compose_review
from .scene import Board, Caption, Lesson, PlayerCard, Question, Recap, Review, Scene
from .stored import CLEAR, drawable_characters, sprite_sheet
from .strip import compose_caption, compose_question

SHADES = 6
"""How many steps lead from paper to ink at the edge of a letter."""
# A language has 216 questions and about 260 captions, 6 MB in all, so this holds two in full.
_PICTURES_KEPT = 1024


def draw(scene: Scene) -> bytes:
    """The scene as a PNG, quickly enough to be called on an event loop."""
    # Every table shows the same strips and lesson, but the rest hardly ever come again.
    is_common = isinstance(scene, Question | Caption | Lesson)
    return _draw_and_keep(scene) if is_common else _draw(scene)


def compose(scene: Scene) -> Composition:
    match scene:
        case Question():
            return compose_question(scene)
        case Caption():
            return compose_caption(scene)
        case Board():
            return compose_board(scene)
        case Lesson():
            return compose_lesson(scene)
        case Recap():
            return compose_recap(scene)
        case PlayerCard():
            return compose_player_card(scene)
        case Review():
            return compose_review(scene)
        case _:
            assert_never(scene)


def _draw(scene: Scene) -> bytes:
    width, height, pieces = compose(scene)
    palette, sprites = sprite_sheet()
    # An extra column of zeros at the left is the byte that PNG wants before each row.
    canvas = Image.new("L", (1 + width, height), _index(FELT))
    canvas.paste(0, (0, 0, 1, height))
    pen = ImageDraw.Draw(canvas)
    for piece in pieces:
        if isinstance(piece, Stamp):
            pixels, mask = sprites[piece.sprite]
            canvas.paste(pixels, (1 + piece.left, piece.top), mask)
        elif isinstance(piece, Patch):
            left, top, right, bottom = piece.box
            canvas.paste(_index(piece.colour), (1 + left, top, 1 + right, bottom))
        elif isinstance(piece, Stroke):
            pen.line(
                [(1 + x, y) for x, y in piece.points], _index(piece.colour), piece.width, "curve"
            )
        elif isinstance(piece, Shape):
            pen.polygon([(1 + x, y) for x, y in piece.corners], _index(piece.colour))
        else:
            line = piece.line
            shaded = coverage(line).translate(_shades(piece.style))
            pixels = Image.frombuffer("L", (line.width, line.height), shaded)
            canvas.paste(pixels, (1 + piece.left, piece.top))
    return png.encode(canvas.tobytes(), width, height, palette)


_draw_and_keep = lru_cache(_PICTURES_KEPT)(_draw)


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
