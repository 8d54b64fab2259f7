"""Every sprite that a frame can use, by name, in full colour."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from PIL import Image

from .. import sizes
from ..colours import ALARM, BACKGROUNDS, BOARDS, CREAM, FELT, GOLD, INK, MIST, TRAY, WOOD
from ..scene import FACES, GREY
from . import frames, signs
from .cards import Deck, shrink

_Named = Iterator[tuple[str, Image.Image]]
_STACK_SIZES = (sizes.LARGE_STACK, sizes.MEDIUM_STACK, sizes.SMALL_STACK)


def draw_sprites() -> dict[str, Image.Image]:
    return dict((*_cards(), *_card_fittings(), *_tray_fittings(), *_panel_fittings()))


def _cards() -> _Named:
    deck = Deck()
    for face in FACES:
        card = deck.card(face)
        for size in _STACK_SIZES if face.colour == GREY else sizes.CARD_SIZES:
            # A palette has no half-transparency, so the corners are smoothed against the tray.
            tile = Image.new("RGBA", (size, size), TRAY)
            tile.alpha_composite(shrink(card, size))
            yield f"{face.colour} {face.pose} {size}", tile


def _card_fittings() -> _Named:
    for size, badge in sizes.BADGES.items():
        for label in ascii_uppercase:
            yield f"letter {label} {size}", signs.letter(label, badge)
        yield f"won ring {size}", frames.ring(size, GOLD, TRAY)
        yield f"won badge {size}", signs.star(sizes.MARKS[size])
        yield f"lost ring {size}", frames.ring(size, ALARM, TRAY)
        yield f"lost badge {size}", signs.cross(sizes.MARKS[size])
        yield f"slot {size}", frames.slot(size)


def _tray_fittings() -> _Named:
    yield "full pip", signs.pip(sizes.PIP, filled=True)
    yield "empty pip", signs.pip(sizes.PIP, filled=False)
    for sign in (signs.pointer, signs.crown, signs.robot, signs.moon):
        yield f"{sign.__name__} on gold", sign(sizes.SIGN, INK, GOLD)
    for sign in (signs.robot, signs.moon):
        yield f"{sign.__name__} on nameplate", sign(sizes.SIGN, CREAM, BOARDS["nameplate"])
    radius = sizes.TRAY_CORNER
    for name, colour in BOARDS.items():
        disc = frames.disc(radius, colour, FELT)
        for (row, top), (column, left) in product(
            (("top", 0), ("bottom", radius)), (("left", 0), ("right", radius))
        ):
            yield f"{name} {row} {column}", disc.crop((left, top, left + radius, top + radius))


def _panel_fittings() -> _Named:
    for size in _STACK_SIZES:
        paper = CREAM if size == sizes.LARGE_STACK else WOOD
        yield f"pile {size}", frames.stack(size, CREAM, paper)
        yield f"grey stack {size}", frames.stack(size, BACKGROUNDS[GREY], paper)
        yield f"no stack {size}", frames.slot(size, MIST if paper == CREAM else INK, paper)
        yield f"hand {size}", signs.hand(sizes.BADGES[size])
    yield "plus", signs.plus(sizes.PLUS)
    yield "wanted ring", frames.ring(sizes.LARGE_STACK, CREAM, WOOD)
    yield "wanted badge", signs.magnifier(sizes.BADGES[sizes.LARGE_STACK])
