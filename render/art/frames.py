"""What goes around a card, or where one is missing."""

from PIL import Image

from ..colours import INK, RGB, SLOT, TRAY
from ..sizes import OVERHANG, STACK_DEPTH, STACK_LINE
from .cards import CORNER
from .pen import Pen

_STACK_LAYERS = 3


def ring(size: int, colour: RGB, paper: RGB) -> Image.Image:
    """A bold ring that reaches `OVERHANG` outside a card, and a little way inside."""
    side, corner = size + 2 * OVERHANG, size * CORNER
    pen = Pen(side, side, paper)
    for inset, fill in ((0, colour), (OVERHANG + size / 50, INK), (OVERHANG + size / 50 + 2, None)):
        pen.box((inset, inset, side - inset, side - inset), corner + OVERHANG - inset, fill)
    return pen.finish()


def stack(size: int, edge: RGB, paper: RGB) -> Image.Image:
    """The edges of the cards beneath a top card, which shows through the hole."""
    outer, corner = size + 2 * STACK_LINE, size * CORNER
    pen = Pen(outer + STACK_DEPTH, outer, paper)
    for layer in range(_STACK_LAYERS, -1, -1):
        left, top = layer * STACK_DEPTH / _STACK_LAYERS, 2 * layer
        right, bottom = left + outer, outer - top
        pen.box((left, top, right, bottom), corner + STACK_LINE, INK)
        if layer:
            pen.box((left + 1.5, top + 1.5, right - 1.5, bottom - 1.5), corner, edge)
    pen.box((STACK_LINE, STACK_LINE, size + STACK_LINE, size + STACK_LINE), corner, None)
    return pen.finish()


def slot(size: int) -> Image.Image:
    """A place where a card could lie."""
    pen = Pen(size, size, TRAY)
    pen.box((0, 0, size, size), size * CORNER, SLOT)
    return pen.finish()


def disc(radius: int, colour: RGB, paper: RGB) -> Image.Image:
    """A disc whose quarters round the corners of a tray."""
    pen = Pen(2 * radius, 2 * radius, paper)
    pen.box((0, 0, 2 * radius, 2 * radius), radius, colour)
    return pen.finish()
