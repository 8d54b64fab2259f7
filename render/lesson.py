"""The one picture that teaches the game.

It is drawn afresh, with its own fonts and cards, so it shares nothing with `draw` and may run in
another thread.
"""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw

from .art import frames, signs
from .art.cards import Deck, shrink
from .art.pen import Pen
from .colours import BACKGROUNDS, CREAM, FELT, GOLD, INK, RGB, TRAY
from .fonts import open_font
from .layout import Box
from .names import drawable
from .scene import GREY, Face, Lesson
from .sizes import HEIGHT, RING, STACK_LINE, WIDTH

_GREY = Face("handstand", GREY)
_PILE = Face("banana", "red")
_WANTED = Face(_GREY.pose, _PILE.colour)
_DECOY = Face(_GREY.pose, "sky")

_SUM = Box(8, 74, 1092, 340)
_ON_TABLE = Box(8, 372, 546, 628)
_NOT_ON_TABLE = Box(554, 372, 1092, 628)
_LARGE_CARD = 178
_SMALL_CARD = 140
_SMALLEST_TEXT = 14
_LINE_PITCH = 1.15


def draw_lesson(lesson: Lesson) -> bytes:
    """The lesson as a PNG. It takes a large part of a second: call it in a thread, and keep it."""
    picture, deck = _boards(), Deck()
    _draw_sum(picture, deck)
    _draw_answers(picture, deck)
    for words, box, size, colour in _captions(lesson):
        _write(picture, drawable(words), box, size, colour)
    file = io.BytesIO()
    picture.convert("RGB").save(file, "PNG")
    return file.getvalue()


def _captions(lesson: Lesson) -> Iterator[tuple[str, Box, int, RGB]]:
    yield lesson.title, Box(20, 4, 1080, 72), 56, GOLD
    yield lesson.pose, Box(24, 80, 356, 134), 42, INK
    yield lesson.colour, Box(384, 80, 716, 134), 42, INK
    yield lesson.wanted, Box(744, 80, 1076, 134), 42, INK
    yield lesson.on_table, Box(24, 380, 530, 444), 46, CREAM
    yield lesson.slap_card, Box(334, 450, 538, 614), 48, GOLD
    yield lesson.not_on_table, Box(570, 380, 1076, 444), 46, CREAM
    yield lesson.slap_pile, Box(790, 450, 1080, 614), 48, GOLD
    yield lesson.footer, Box(16, 632, 1084, 696), 38, CREAM


def _boards() -> Image.Image:
    pen = Pen(WIDTH, HEIGHT, FELT, scale=2)
    pen.box(_SUM, 18, CREAM)
    for answer in (_ON_TABLE, _NOT_ON_TABLE):
        pen.box(answer, 18, TRAY)
        middle = answer.left + answer.width / 2
        base = _SUM.bottom - 1
        pen.polygon([(middle - 36, base), (middle + 36, base), (middle, answer.top - 2)], CREAM)
    for line in ((344, 230), (396, 230)), ((370, 204), (370, 256)):
        pen.lines(line, 7, INK)
    for y in (216, 244):
        pen.lines([(708, y), (760, y)], 7, INK)
    return pen.finish()


def _draw_sum(picture: Image.Image, deck: Deck) -> None:
    top, size = 138, _LARGE_CARD
    for face, left, edge in ((_GREY, 94, BACKGROUNDS[GREY]), (_PILE, 454, CREAM)):
        picture.alpha_composite(shrink(deck.card(face), size), (left, top))
        corner = left - STACK_LINE, top - STACK_LINE
        picture.alpha_composite(frames.stack(size, edge, CREAM), corner)
    picture.alpha_composite(signs.hand(56), (454 - RING, top - RING))
    picture.alpha_composite(shrink(deck.card(_WANTED), size), (821, top))
    picture.alpha_composite(signs.magnifier(56), (821 - RING, top - RING))


def _draw_answers(picture: Image.Image, deck: Deck) -> None:
    top, size = 460, _SMALL_CARD
    for face, label, left in ((_DECOY, "A", 28), (_WANTED, "B", 184)):
        picture.alpha_composite(shrink(deck.card(face), size), (left, top))
        if face == _WANTED:
            picture.alpha_composite(frames.ring(size, GOLD, TRAY), (left - RING, top - RING))
        picture.alpha_composite(signs.letter(label, 48), (left - RING, top - RING))
    left = 624
    picture.alpha_composite(shrink(deck.card(_PILE), size), (left, top))
    picture.alpha_composite(frames.stack(size, CREAM, TRAY), (left - STACK_LINE, top - STACK_LINE))
    picture.alpha_composite(signs.hand(64), (left - 20, top - 12))


def _write(picture: Image.Image, words: str, box: Box, largest: int, colour: RGB) -> None:
    """Centres the words in the box, wrapped, at the largest size at which they fit."""
    for size in range(largest, _SMALLEST_TEXT - 1, -2):
        font = open_font(size)
        lines: list[str] = []
        for word in words.split():
            if lines and font.getlength(f"{lines[-1]} {word}") <= box.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        pitch = size * _LINE_PITCH
        widest = max(map(font.getlength, lines), default=0)
        if widest <= box.width and len(lines) * pitch <= box.height:
            break
    else:
        raise ValueError(f"Too long for its place in the lesson: {words!r}")
    first = box.top + (box.height - (len(lines) - 1) * pitch) / 2
    for row, line in enumerate(lines):
        middle = box.left + box.width / 2, first + row * pitch
        ImageDraw.Draw(picture).text(middle, line, colour, font, anchor="mm")
