"""Scenes for the renderer's tests."""

import io
import random
from dataclasses import replace
from string import ascii_uppercase

from PIL import Image

from render import COLOURS, POSES, Board, Caption, Face, LabelledCard, Question, Tray, draw
from render.layout import Box
from render.pieces import Words
from render.stored import sprite_sheet

CARDS = [Face(pose, colour) for pose in POSES for colour in COLOURS]
GOALS = {3: 8, 4: 7, 5: 6, 6: 5}
NAMES = ("Zoë", "Дмитрий", "𝓑𝓪𝓷𝓪𝓷𝓪 𝓙𝓸𝓮 🍌", "Bongo", "Maximilian the Magnificent", "Nguyễn")
QUESTION = Question("handstand", Face("running", "sky"), "POSE", "COLOUR")
RESULT = Caption("Stolen!", Face("banana", "red"))


def board(centre, *tableaux):
    """With so many cards in the centre and in each tableau."""
    deck = random.Random(0).sample(CARDS, len(CARDS))
    labels = iter(ascii_uppercase)

    def tray(name, count):
        return Tray(name, tuple(LabelledCard(deck.pop(), next(labels)) for _ in range(count)))

    return Board(
        tray("Centre", centre), tuple(map(tray, NAMES, tableaux)), GOALS.get(len(tableaux), 0)
    )


def with_seat(scene, seat, **changes):
    trays = list(scene.tableaux)
    trays[seat] = replace(trays[seat], **changes)
    return replace(scene, tableaux=tuple(trays))


def marked(tray, mark):
    """The tray's cards, with a mark on the newest."""
    return (*tray.cards[:-1], tray.cards[-1]._replace(mark=mark))


def picture(scene):
    return Image.open(io.BytesIO(draw(scene))).convert("RGB")


def bounds(piece):
    if isinstance(piece, Words):
        width, height = piece.line.width, piece.line.height
    else:
        width, height = sprite_sheet().sprites[piece.sprite].pixels.size
    return Box(piece.left, piece.top, piece.left + width, piece.top + height)


def contains(outer, inner):
    return (
        outer.left <= inner.left <= inner.right <= outer.right
        and outer.top <= inner.top <= inner.bottom <= outer.bottom
    )


def overlap(one, other):
    across = max(one.left, other.left) < min(one.right, other.right)
    return across and max(one.top, other.top) < min(one.bottom, other.bottom)
