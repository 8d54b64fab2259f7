"""What goes around a card, or where one is missing."""

from PIL import Image

from ..colours import INK, RGB, SLOT, TRAY
from ..sizes import RING, STACK_DEPTH, STACK_LINE
from .cards import CORNER
from .pen import Pen

_STACK_LAYERS = 3


def ring(size: int, colour: RGB, paper: RGB) -> Image.Image:
    """A bold ring that reaches `RING` outside a card, and a little way inside."""
    side, corner = size + 2 * RING, size * CORNER
    pen = Pen(side, side)
    # Just enough paper to smooth the ring: square corners would show beyond a tray's round ones.
    pen.box((0, 0, side, side), 11, paper)
    for inset, fill in ((0, colour), (RING + size / 50, INK), (RING + size / 50 + 2, None)):
        pen.box((inset, inset, side - inset, side - inset), corner + RING - inset, fill)
    return pen.finish()


def stack(size: int, edge: RGB, paper: RGB) -> Image.Image:
    """The edges of the cards beneath a top card, which shows through the hole."""
    outer, corner = size + 2 * STACK_LINE, size * CORNER
    pen = Pen(outer + STACK_DEPTH, outer + STACK_DEPTH, paper)
    for layer in range(_STACK_LAYERS, -1, -1):
        near = layer * STACK_DEPTH / _STACK_LAYERS
        far = near + outer
        pen.box((near, near, far, far), corner + STACK_LINE, INK)
        if layer:
            pen.box((near + 1.5, near + 1.5, far - 1.5, far - 1.5), corner, edge)
    pen.box((STACK_LINE, STACK_LINE, size + STACK_LINE, size + STACK_LINE), corner, None)
    return pen.finish()


def slot(size: int, colour: RGB = SLOT, paper: RGB = TRAY) -> Image.Image:
    """A place where a card could lie."""
    pen = Pen(size, size, paper)
    pen.box((0, 0, size, size), size * CORNER, colour)
    return pen.finish()


def disc(radius: int, colour: RGB, paper: RGB) -> Image.Image:
    """A disc whose quarters round the corners of a tray."""
    pen = Pen(2 * radius, 2 * radius, paper)
    pen.box((0, 0, 2 * radius, 2 * radius), radius, colour)
    return pen.finish()
