"""A card: a monkey on a patterned background."""

import math
from collections.abc import Callable
from itertools import product

from PIL import Image, ImageFilter

from ..colours import BACKGROUNDS, CREAM, PATTERN_TINTS, RGB
from ..scene import GREY, Face
from .pen import Disc, Pen, towards
from .poses import SCALE, draw_monkey

CORNER = 0.11
"""A card's corner radius, as a share of its side."""
EMOJI_SIZE = 128
_DARK_COLOURS = ("red", "green", "blue")


def _diagonals(pen: Pen, tint: RGB) -> None:
    for x in range(-114, 115, 38):
        pen.lines([(x - 10, 110), (x + 110, -10)], 6.25, tint)


def _rays(pen: Pen, tint: RGB) -> None:
    middle = 50, 50
    for angle in range(0, 360, 40):
        pen.polygon([middle, towards(middle, angle, 99), towards(middle, angle + 20, 99)], tint)


def _bars(pen: Pen, tint: RGB) -> None:
    for x in range(0, 100, 25):
        pen.box((x + 6.25, 0, x + 18.75, 100), 0, tint)


def _waves(pen: Pen, tint: RGB) -> None:
    for y in range(0, 100, 25):
        crest = (Disc(x, y + 12.5 + 2.5 * math.sin(x * 0.06 * math.pi), 5) for x in range(-5, 106))
        pen.discs(crest, tint)


def _checks(pen: Pen, tint: RGB) -> None:
    for x, y in product(range(0, 100, 25), repeat=2):
        if (x + y) % 50:
            pen.box((x, y, x + 25, y + 25), 0, tint)


def _dots(pen: Pen, tint: RGB) -> None:
    for x, y in product(range(0, 101, 20), repeat=2):
        if (x + y) % 40 == 0:
            pen.discs([Disc(x, y, 9)], tint)


_PATTERNS: dict[str, Callable[[Pen, RGB], None]] = {
    "red": _diagonals,
    "yellow": _rays,
    "green": _bars,
    "sky": _waves,
    "blue": _checks,
    "pink": _dots,
}


class CardPainter:
    """Draws cards, keeping each large monkey only for as long as the painter itself is kept."""

    def __init__(self) -> None:
        self._monkeys: dict[tuple[str, bool], Image.Image] = {}

    def card(self, face: Face) -> Image.Image:
        """A large card with transparent corners, to be shrunk."""
        pen = Pen(100, 100, BACKGROUNDS[face.colour], scale=SCALE)
        if face.colour != GREY:
            _PATTERNS[face.colour](pen, PATTERN_TINTS[face.colour])
        pen.sheet.alpha_composite(self._monkey(face))
        return _rounded(pen.sheet)

    def emoji(self, face: Face) -> Image.Image:
        """No pattern, and the monkey out to the edges: at 22 pixels only its outline reads."""
        monkey = self._monkey(face, rim=face.colour in _DARK_COLOURS)
        left, top, right, bottom = self._monkey(face, rim=False).getbbox() or (0, 0, 0, 0)
        side = max(right - left, bottom - top) - 3 * SCALE
        # A branch that leaves the card must leave the emoji too.
        left = min((left + right - side) // 2, monkey.width - side)
        top = (top + bottom - side) // 2
        square = Image.new("RGBA", (side, side), BACKGROUNDS[face.colour])
        square.alpha_composite(monkey.crop((left, top, left + side, top + side)))
        return shrink(_rounded(square), EMOJI_SIZE)

    def _monkey(self, face: Face, *, rim: bool = True) -> Image.Image:
        if (face.pose, rim) not in self._monkeys:
            plain = draw_monkey(face.pose)
            self._monkeys[face.pose, rim] = _with_rim(plain) if rim else plain
        monkey = self._monkeys[face.pose, rim]
        return monkey.convert("LA").convert("RGBA") if face.colour == GREY else monkey


def mascot(pose: str, paper: RGB) -> Image.Image:
    """A large monkey with no card behind it."""
    monkey = _with_rim(draw_monkey(pose))
    return Image.alpha_composite(Image.new("RGBA", monkey.size, paper), monkey)


def shrink(card: Image.Image, size: int) -> Image.Image:
    # Lanczos would ring around each outline, which costs bytes and palette entries.
    return card.resize((size, size), Image.Resampling.HAMMING)


def _with_rim(monkey: Image.Image) -> Image.Image:
    """A cream rim keeps dark fur legible on the dark backgrounds."""
    halo = monkey.getchannel("A").filter(ImageFilter.GaussianBlur(SCALE))
    rimmed = Image.new("RGBA", monkey.size, CREAM)
    rimmed.putalpha(halo.point(lambda alpha: 255 if alpha > 20 else 0))
    rimmed.alpha_composite(monkey)
    return rimmed


def _rounded(square: Image.Image) -> Image.Image:
    outline = Pen(*square.size, scale=1)
    outline.box((0, 0, *square.size), square.width * CORNER, CREAM)
    square.putalpha(outline.sheet.getchannel("A"))
    return square
