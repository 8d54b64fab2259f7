"""Every sprite that a picture can use, by name, in full colour."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from PIL import Image, ImageOps

from .. import sizes
from ..colours import BACKGROUNDS, CREAM, FELT, GOLD, INK, MATERIALS, TRAY, WOOD
from ..scene import FACES, GREY, POSES
from . import frames, signs
from .cards import CardPainter, mascot, shrink

_Named = Iterator[tuple[str, Image.Image]]


def draw_sprites() -> dict[str, Image.Image]:
    return dict(
        (*_cards(), *_card_fittings(), *_tray_fittings(), *_strip_fittings(), *_lesson_fittings())
    )


def _cards() -> _Named:
    painter = CardPainter()
    for face in FACES:
        card = painter.card(face)
        is_grey = face.colour == GREY
        for size in (sizes.LARGE_CARD, sizes.SMALL_CARD) if is_grey else sizes.CARD_SIZES:
            # A palette has no half-transparency, so the corners are smoothed against the tray.
            tile = Image.new("RGBA", (size, size), TRAY)
            tile.alpha_composite(shrink(card, size))
            yield f"{face.colour} {face.pose} {size}", tile
    for pose in POSES:
        yield f"mascot {pose}", shrink(mascot(pose, WOOD), sizes.LARGE_CARD)


def _card_fittings() -> _Named:
    for size, badge in sizes.BADGES.items():
        for label in ascii_uppercase:
            yield f"letter {label} {size}", signs.letter(label, badge)
        yield f"slot {size}", frames.slot(size)
    for size in (sizes.LARGE_CARD, sizes.MEDIUM_CARD, sizes.SMALL_CARD):
        yield f"hand {size}", signs.hand(sizes.BADGES[size])
    yield "won mark", signs.star(sizes.MARK)
    yield "lost mark", signs.cross(sizes.MARK)


def _tray_fittings() -> _Named:
    yield "full pip", signs.pip(sizes.PIP, filled=True)
    yield "empty pip", signs.pip(sizes.PIP, filled=False)
    for sign in (signs.robot, signs.moon):
        yield f"{sign.__name__} on gold", sign(sizes.SIGN, INK, GOLD)
        yield f"{sign.__name__} on nameplate", sign(sizes.SIGN, CREAM, MATERIALS["nameplate"])
    radius = sizes.TRAY_CORNER
    for name, colour in MATERIALS.items():
        disc = frames.disc(radius, colour, FELT)
        for (row, top), (column, left) in product(
            (("top", 0), ("bottom", radius)), (("left", 0), ("right", radius))
        ):
            yield f"{name} {row} {column}", disc.crop((left, top, left + radius, top + radius))


def _strip_fittings() -> _Named:
    size = sizes.LARGE_CARD
    yield "grey stack", ImageOps.mirror(frames.stack(size, BACKGROUNDS[GREY], CREAM))
    yield f"pile {size}", frames.stack(size, CREAM, CREAM)
    yield "plus", signs.plus(sizes.SIGN_OF_SUM)
    yield "wanted ring on wood", frames.ring(size, CREAM, WOOD)
    yield "wanted badge", signs.magnifier(sizes.BADGES[size])


def _lesson_fittings() -> _Named:
    size = sizes.MEDIUM_CARD
    yield f"pile {size}", frames.stack(size, CREAM, TRAY)
    yield "answer ring", frames.ring(size, GOLD, TRAY)
    yield "wanted ring on cream", frames.ring(sizes.LARGE_CARD, GOLD, CREAM)
    yield "equals", signs.equals(sizes.SIGN_OF_SUM)
    yield "arrow", signs.arrow(sizes.ARROW)
