"""Turns a scene into pieces."""

from collections.abc import Iterator

from . import sizes
from .colours import BOARDS, CREAM, TRAY, WOOD
from .layout import CENTRE_NAME_WIDTH, GUTTER, NAME_HEIGHT, SCORE_HEIGHT, Box, Place, lay_out
from .lettering import HEADING_SIZES, NOTE_SIZES, Line, fit_name, fit_words
from .pieces import (
    ABSENT,
    ASKING,
    BRIGHT,
    HIGHLIGHTED,
    PRESENT,
    QUIET,
    TELLING,
    Patch,
    Piece,
    Stamp,
    Style,
    Words,
)
from .scene import GREY, Board, Caption, Face, Mark, Question, Tray

_MARGIN = 7
_NAME_BASELINE = 31
_STRIP = Box(0, 0, sizes.STRIP_WIDTH, sizes.STRIP_HEIGHT)


def compose(scene: Question | Caption | Board) -> tuple[int, int, list[Piece]]:
    if isinstance(scene, Question):
        return _STRIP.width, _STRIP.height, list(_question(scene))
    if isinstance(scene, Caption):
        return _STRIP.width, _STRIP.height, list(_caption(scene))
    layout = lay_out(len(scene.centre.cards), tuple(len(tray.cards) for tray in scene.tableaux))
    pieces = list(_centre(scene.centre, layout.centre, named=bool(scene.tableaux)))
    for tray, place in zip(scene.tableaux, layout.tableaux, strict=True):
        pieces += _tableau(tray, place, scene.goal)
    return sizes.WIDTH, layout.height, pieces


def _question(question: Question) -> Iterator[Piece]:
    yield Patch(_STRIP, CREAM)
    size, line, top = sizes.LARGE_STACK, sizes.STACK_LINE, 6
    yield _heading(question.pose_word, ASKING, 10, 240)
    yield _card(Face(question.pose, GREY), size, 260, top)
    yield Stamp(f"grey stack {size}", 260 - line, top - line)
    yield Stamp("plus", 449, 80)
    yield _card(question.pile, size, 490, top)
    yield Stamp(f"pile {size}", 490 - line, top - line)
    yield Stamp(f"hand {size}", 490 - sizes.RING, top - sizes.RING)
    yield _heading(question.colour_word, ASKING, 670, 240)


def _caption(caption: Caption) -> Iterator[Piece]:
    """Dark where a question is light, so that nobody slaps."""
    yield Patch(_STRIP, WOOD)
    if caption.wanted is None:
        yield _heading(caption.words, TELLING, 20, 880)
        return
    yield _card(caption.wanted, sizes.LARGE_STACK, 60, 12)
    yield Stamp("wanted ring", 56, 8)
    yield Stamp("wanted badge", 56, 8)
    yield _heading(caption.words, TELLING, 240, 660)


def _heading(words: str, style: Style, left: int, room: int) -> Words:
    line = fit_words(words, HEADING_SIZES, room)
    return _words(line, style, left + (room - line.width) // 2, 108)


def _centre(tray: Tray, place: Place, *, named: bool) -> Iterator[Piece]:
    box = place.box
    yield from _board(box, "tray")
    if named:
        name = fit_name(tray.names, CENTRE_NAME_WIDTH - GUTTER)
        yield _words(name, QUIET, box.left + _MARGIN, box.top + box.height // 2 + 10)
    yield from _cards(tray, place.slots)


def _tableau(tray: Tray, place: Place, goal: int) -> Iterator[Piece]:
    yield Patch(place.box, TRAY)
    yield from _corners(place.box, "tray", "bottom")
    yield from _nameplate(tray, place.box)
    yield from _score(tray, place.box, goal)
    yield from _cards(tray, place.slots[: max(goal, len(tray.cards))])


def _nameplate(tray: Tray, box: Box) -> Iterator[Piece]:
    left, right = box.left + _MARGIN, box.right - _MARGIN
    sign_top = box.top + (NAME_HEIGHT - sizes.SIGN) // 2
    stands_out = tray.won_round or tray.won_game
    material = "gold" if stands_out else "nameplate"
    style = HIGHLIGHTED if stands_out else ABSENT if tray.is_away else PRESENT
    yield Patch(box._replace(bottom=box.top + NAME_HEIGHT), BOARDS[material])
    yield from _corners(box, material, "top")
    if tray.won_game:
        yield Stamp("crown on gold", left, sign_top)
        left += sizes.SIGN
    for sign, applies in (("robot", tray.is_computer), ("moon", tray.is_away)):
        if applies:
            right -= sizes.SIGN
            yield Stamp(f"{sign} on {material}", right, sign_top)
    yield _words(fit_name(tray.names, right - left), style, left, box.top + _NAME_BASELINE)


def _score(tray: Tray, box: Box, goal: int) -> Iterator[Piece]:
    left, right = box.left + _MARGIN + 1, box.right - 2
    top = box.top + NAME_HEIGHT
    for pip in range(goal):
        sprite = "full pip" if pip < len(tray.cards) else "empty pip"
        yield Stamp(sprite, left + pip * sizes.PIP, top + (SCORE_HEIGHT - sizes.PIP) // 2 + 1)
    if tray.note:
        note = fit_words(tray.note, NOTE_SIZES, right - left - goal * sizes.PIP)
        yield Words(note, BRIGHT, right - note.width, top)


def _cards(tray: Tray, slots: tuple[Box, ...]) -> Iterator[Piece]:
    for (face, label, mark), slot in zip(tray.cards, slots, strict=False):
        size = slot.width
        left, top = slot.left - sizes.RING, slot.top - sizes.RING
        yield _card(face, size, slot.left, slot.top)
        if mark is not Mark.NONE:
            kind = mark.name.lower()
            far_corner = size + 2 * sizes.RING - sizes.MARKS[size]
            yield Stamp(f"{kind} ring {size}", left, top)
            yield Stamp(f"{kind} badge {size}", left + far_corner, top + far_corner)
        yield Stamp(f"letter {label} {size}", left, top)
    for slot in slots[len(tray.cards) :]:
        yield Stamp(f"slot {slot.width}", slot.left, slot.top)


def _card(face: Face, size: int, left: int, top: int) -> Stamp:
    return Stamp(f"{face.colour} {face.pose} {size}", left, top)


def _words(line: Line, style: Style, left: int, baseline: int) -> Words:
    return Words(line, style, left, baseline - line.baseline)


def _board(box: Box, material: str) -> Iterator[Piece]:
    yield Patch(box, BOARDS[material])
    yield from _corners(box, material, "top")
    yield from _corners(box, material, "bottom")


def _corners(box: Box, material: str, edge: str) -> Iterator[Piece]:
    top = box.top if edge == "top" else box.bottom - sizes.TRAY_CORNER
    yield Stamp(f"{material} {edge} left", box.left, top)
    yield Stamp(f"{material} {edge} right", box.right - sizes.TRAY_CORNER, top)
