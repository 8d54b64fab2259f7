"""The pieces of the one picture that teaches the game."""

from collections.abc import Iterator

from . import pieces
from .layout import Box
from .pieces import ASKING, BRIGHT, HIGHLIGHTED, URGING, Composition, Piece, Stamp, Style
from .scene import Face, Lesson
from .sizes import ARROW, LARGE_CARD, MEDIUM_CARD, SIGN_OF_SUM

_WIDTH, _HEIGHT = 930, 590
_TITLE = Box(5, 5, 925, 71)
_SUM = Box(5, 76, 925, 310)
_ON_TABLE = Box(5, 330, 502, 526)
_NOT_ON_TABLE = Box(507, 330, 925, 526)
_FOOTER = Box(5, 531, 925, 585)
_TEXT_SIZES = (44, 36, 33, 30, 27, 24)

_WANTED = Face("handstand", "red")
_PILE = _WANTED._replace(pose="banana")
_DECOY = _WANTED._replace(colour="sky")


def compose_lesson(lesson: Lesson) -> Composition:
    laid = [*_panels(), *_sum(), *_answers()]
    for words, box, largest, style in _captions(lesson):
        laid.append(pieces.fitted(words, tuple(s for s in _TEXT_SIZES if s <= largest), style, box))
    return Composition(_WIDTH, _HEIGHT, laid)


def _captions(lesson: Lesson) -> Iterator[tuple[str, Box, int, Style]]:
    yield lesson.title, Box(20, 5, 910, 71), 44, HIGHLIGHTED
    yield lesson.pose, Box(25, 80, 305, 132), 36, ASKING
    yield lesson.colour, Box(325, 80, 605, 132), 36, ASKING
    yield lesson.wanted, Box(625, 80, 905, 132), 36, ASKING
    yield lesson.on_table, Box(20, 334, 487, 384), 36, BRIGHT
    yield lesson.slap_card, Box(288, 390, 498, 514), 36, URGING
    yield lesson.not_on_table, Box(522, 334, 910, 384), 36, BRIGHT
    yield lesson.slap_pile, Box(674, 390, 915, 514), 36, URGING
    yield lesson.footer, Box(20, 531, 910, 585), 33, BRIGHT


def _panels() -> Iterator[Piece]:
    yield from pieces.rounded(_TITLE, "gold")
    yield from pieces.rounded(_SUM, "cream")
    yield from pieces.rounded(_FOOTER, "tray")
    for answer in (_ON_TABLE, _NOT_ON_TABLE):
        yield from pieces.rounded(answer, "tray")
        yield Stamp("arrow", answer.left + answer.width // 2 - ARROW, _SUM.bottom)


def _sum() -> Iterator[Piece]:
    top = 136
    yield from pieces.grey_stack(_WANTED.pose, 91, top)
    yield from pieces.pile(_PILE, LARGE_CARD, 379, top)
    yield from pieces.wanted_card(_WANTED, "cream", 685, top)
    for sign, middle in (("plus", 315), ("equals", 618)):
        yield Stamp(sign, middle - SIGN_OF_SUM // 2, top + (LARGE_CARD - SIGN_OF_SUM) // 2)


def _answers() -> Iterator[Piece]:
    top = 390
    for face, label, left in ((_DECOY, "A", 20), (_WANTED, "B", 158)):
        yield pieces.card(face, MEDIUM_CARD, left, top)
        if face == _WANTED:
            yield pieces.badge("answer ring", left, top)
        yield pieces.badge(f"letter {label} {MEDIUM_CARD}", left, top)
    yield from pieces.pile(_PILE, MEDIUM_CARD, 524, top)
