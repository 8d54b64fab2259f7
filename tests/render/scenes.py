"""Scenes for the renderer's tests."""

import io
import random
from dataclasses import replace
from string import ascii_uppercase

from PIL import Image

from render import COLOURS, GREY, POSES, Face, LabelledCard, Lesson, Question, Scene, Tray, draw

CARDS = [Face(pose, colour) for pose in POSES for colour in COLOURS]
GOALS = {3: 8, 4: 7, 5: 6, 6: 5}
NAMES = ("Zoë", "Дмитрий", "𝓑𝓪𝓷𝓪𝓷𝓪 𝓙𝓸𝓮 🍌", "Bongo", "Maximilian the Magnificent", "Nguyễn")
ENGLISH = Lesson(
    "Find the monkey!",
    "This pose",
    "This colour",
    "Wanted card",
    "On the table?",
    "Slap it!",
    "Not there?",
    "Slap the pile!",
    "First right slap wins a card. A wrong slap loses one.",
)
SPANISH = Lesson(
    "¡Encuentra al mono!",
    "Esta postura",
    "Este color",
    "Carta buscada",
    "¿Está en la mesa?",
    "¡Dale un manotazo!",
    "¿No está en la mesa?",
    "¡Manotazo al mazo!",
    "El primer acierto gana una carta. Un fallo pierde una.",
)


def table(centre, *tableaux, seed=0, **changes):
    """A round in play, with so many cards in the centre and in each tableau."""
    deck = random.Random(seed).sample(CARDS, len(CARDS))
    labels = iter(ascii_uppercase)

    def tray(name, count):
        return Tray((name,), tuple(LabelledCard(deck.pop(), next(labels)) for _ in range(count)))

    scene = Scene(
        panel=Question("POSE", "COLOUR"),
        grey=Face(deck.pop().pose, GREY),
        pile=deck.pop(),
        centre=tray("Centre", centre),
        tableaux=tuple(map(tray, NAMES, tableaux)),
        goal=GOALS[len(tableaux)],
    )
    return replace(scene, **changes)


def with_seat(scene, seat, **changes):
    trays = list(scene.tableaux)
    trays[seat] = replace(trays[seat], **changes)
    return replace(scene, tableaux=tuple(trays))


def marked(tray, mark):
    """The tray's cards, with a mark on the newest."""
    return (*tray.cards[:-1], tray.cards[-1]._replace(mark=mark))


def picture(scene):
    return Image.open(io.BytesIO(draw(scene))).convert("RGB")


def contains(outer, inner):
    return (
        outer.left <= inner.left <= inner.right <= outer.right
        and outer.top <= inner.top <= inner.bottom <= outer.bottom
    )


def overlap(one, other):
    across = max(one.left, other.left) < min(one.right, other.right)
    return across and max(one.top, other.top) < min(one.bottom, other.bottom)
