"""Turns a scene into pieces."""

from collections.abc import Iterator

from . import sizes
from .colours import BOARDS, TRAY
from .layout import GUTTER, NAME_HEIGHT, PANEL, SCORE_HEIGHT, Box, Place, lay_out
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
from .scene import Caption, Face, Mark, Question, Scene, Tray

_MARGIN = 7
_NAME_BASELINE = 31
_HEADING_BASELINE = 33
_PANEL_CARD_TOP = PANEL.top + 44


def compose(scene: Scene) -> Iterator[Piece]:
    layout = lay_out(len(scene.centre.cards), tuple(len(tray.cards) for tray in scene.tableaux))
    if isinstance(scene.panel, Question):
        yield from _question(scene, scene.panel)
    else:
        yield from _caption(scene, scene.panel)
    yield from _centre(scene.centre, layout.centre, layout.annex)
    for tray, place in zip(scene.tableaux, layout.tableaux, strict=True):
        yield from _tableau(tray, place, scene.goal)


def _question(scene: Scene, question: Question) -> Iterator[Piece]:
    yield from _board(PANEL, "cream")
    size = sizes.LARGE_STACK
    grey_left, pile_left = PANEL.left + 10, PANEL.left + 218
    for word, left in ((question.pose_word, grey_left), (question.colour_word, pile_left)):
        yield _heading(word, ASKING, left - 2, size + 4)
    yield from _stacks(scene, size, grey_left, pile_left, _PANEL_CARD_TOP)
    yield Stamp("plus", pile_left - sizes.PLUS - 7, _PANEL_CARD_TOP + (size - sizes.PLUS) // 2)


def _caption(scene: Scene, caption: Caption) -> Iterator[Piece]:
    """Dark where a question is light, and with smaller stacks, so that nobody slaps."""
    yield from _board(PANEL, "wood")
    yield _heading(caption.words, TELLING, PANEL.left + _MARGIN, PANEL.width - 2 * _MARGIN)
    top = _PANEL_CARD_TOP + 5
    if caption.wanted is None:
        yield from _stacks(scene, sizes.MEDIUM_STACK, PANEL.left + 52, PANEL.left + 214, top + 10)
        return
    left = PANEL.left + 14
    yield _card(caption.wanted, sizes.LARGE_STACK, left, top)
    yield Stamp("wanted ring", left - sizes.RING, top - sizes.RING)
    yield Stamp("wanted badge", left - sizes.RING, top - sizes.RING)
    yield from _stacks(scene, sizes.SMALL_STACK, PANEL.left + 192, PANEL.left + 294, top + 36)


def _heading(words: str, style: Style, left: int, room: int) -> Words:
    line = fit_words(words, HEADING_SIZES, room)
    return _words(line, style, left + (room - line.width) // 2, PANEL.top + _HEADING_BASELINE)


def _stacks(scene: Scene, size: int, grey_left: int, pile_left: int, top: int) -> Iterator[Piece]:
    line = sizes.STACK_LINE
    if scene.grey is None:
        yield Stamp(f"no stack {size}", grey_left, top)
    else:
        yield _card(scene.grey, size, grey_left, top)
        yield Stamp(f"grey stack {size}", grey_left - line, top - line)
    yield _card(scene.pile, size, pile_left, top)
    yield Stamp(f"pile {size}", pile_left - line, top - line)
    yield Stamp(f"hand {size}", pile_left - sizes.RING, top - sizes.RING)


def _centre(tray: Tray, place: Place, annex: Box | None) -> Iterator[Piece]:
    box = place.box
    yield from _board(box, "tray")
    if annex:
        yield from _board(annex, "tray")
        corner = sizes.TRAY_CORNER
        yield Patch(box._replace(top=box.bottom - corner, bottom=annex.top + corner), TRAY)
    name = fit_name(tray.names, box.width - 4 * GUTTER)
    yield _words(name, QUIET, box.left + 2 * GUTTER, box.top + _NAME_BASELINE)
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
    stands_out = tray.has_turn or tray.has_won
    material = "gold" if stands_out else "nameplate"
    style = HIGHLIGHTED if stands_out else ABSENT if tray.is_away else PRESENT
    yield Patch(box._replace(bottom=box.top + NAME_HEIGHT), BOARDS[material])
    yield from _corners(box, material, "top")
    if stands_out:
        yield Stamp("crown on gold" if tray.has_won else "pointer on gold", left, sign_top)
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
