"""Chooses the one palette that all sprites share, and puts them on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist

from PIL import Image

from .. import colours
from ..colours import RGB
from ..frame import shades_of
from ..pieces import STYLES
from ..stored import CLEAR

# Each colour more smooths some edge a little, and makes every frame a little heavier.
_PALETTE_SIZE = 112
_UNUSED = (0, 0, 0)


class Palette:
    def __init__(self, entries: Sequence[RGB]) -> None:
        self.entries = entries
        self._nearest: dict[bytes, int] = {}

    def index(self, sprite: Image.Image) -> Image.Image:
        """The sprite as indices. Pillow's own matching is approximate, and would shift flats."""
        data = sprite.tobytes()
        pixels = (data[start : start + 4] for start in range(0, len(data), 4))
        return Image.frombytes("L", sprite.size, bytes(map(self._match, pixels)))

    def _match(self, pixel: bytes) -> int:
        if pixel[3] < 128:
            return CLEAR
        if pixel not in self._nearest:
            colour = tuple(pixel[:3])
            usable = range(CLEAR + 1, len(self.entries))
            self._nearest[pixel] = min(usable, key=lambda i: dist(colour, self.entries[i]))
        return self._nearest[pixel]


def choose_palette(sprites: Iterable[Image.Image]) -> Palette:
    """The flat colours and the lettering's shades exactly; then whatever is most missed."""
    entries = list(dict.fromkeys(_exact_colours()))
    uses: Counter[RGB] = Counter()
    for sprite in sprites:
        data = sprite.tobytes()
        pixels = zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True)
        for (red, green, blue, alpha), count in Counter(pixels).items():
            if alpha == 255:
                uses[red & ~7 | 4, green & ~7 | 4, blue & ~7 | 4] += count
    error = {colour: min(dist(colour, entry) for entry in entries) for colour in uses}
    while len(entries) < _PALETTE_SIZE - 1:
        missed = max(uses, key=lambda colour: uses[colour] * max(error[colour] - 7, 0) ** 2)
        entries.append(missed)
        error = {colour: min(old, dist(colour, missed)) for colour, old in error.items()}
    return Palette([_UNUSED, *entries])


def _exact_colours() -> Iterable[RGB]:
    yield from colours.BACKGROUNDS.values()
    yield from colours.PATTERN_TINTS.values()
    yield from (colours.FUR, colours.SKIN, colours.BLUSH, colours.FELT, colours.SLOT)
    # The grey monkeys' fur and skin, which a near miss would tint.
    for colour in (colours.FUR, colours.SKIN, colours.CREAM):
        level = Image.new("RGB", (1, 1), colour).convert("L").tobytes()[0]
        yield level, level, level
    for style in STYLES:
        yield from shades_of(style)
