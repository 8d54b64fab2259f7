"""Badges and signs. None needs a word, so they serve every language."""

from PIL import Image

from ..colours import CREAM, FELT, GOLD, INK, MIST, RGB, TRAY
from .pen import Disc, Pen, arc, stroke, towards


def letter(label: str, size: int) -> Image.Image:
    pen = _plate(size, CREAM)
    height = size * (0.68 if label == "W" else 0.82)
    lift = size * 0.04 if label == "Q" else 0
    pen.text((size / 2, size / 2 + height * 0.35 - lift), label, height, INK)
    return pen.finish()


def hand(size: int) -> Image.Image:
    """The pile's label: an open hand, as on its button."""
    pen = _plate(100, GOLD)
    fingers = ((37, 54), (31, 25)), ((48, 50), (47, 17)), ((59, 50), (62, 20)), ((68, 57), (76, 32))
    for finger in fingers:
        pen.lines(finger, 5.2, INK)
    pen.lines([(41, 74), (19, 55)], 5.8, INK)
    pen.discs([Disc(53, 65, 20)], INK)
    pen.box((33, 48, 73, 68), 6, INK)
    return _sized(pen, size)


def star(size: int) -> Image.Image:
    pen = _coin()
    points = [towards((50, 52), 36 * step - 90, 17 if step % 2 else 37) for step in range(10)]
    pen.polygon(points, MIST)
    return _sized(pen, size)


def cross(size: int) -> Image.Image:
    pen = _coin()
    pen.lines([(33, 33), (67, 67)], 7, MIST)
    pen.lines([(67, 33), (33, 67)], 7, MIST)
    return _sized(pen, size)


def magnifier(size: int) -> Image.Image:
    pen = _plate(100, CREAM)
    pen.discs(stroke(arc((44, 44), 20, 0, 360), 5.5), INK)
    pen.lines([(60, 60), (75, 75)], 7, INK)
    return _sized(pen, size)


def plus(size: int) -> Image.Image:
    pen = Pen(100, 100, CREAM)
    pen.lines([(14, 50), (86, 50)], 11, INK)
    pen.lines([(50, 14), (50, 86)], 11, INK)
    return _sized(pen, size)


def equals(size: int) -> Image.Image:
    pen = Pen(100, 100, CREAM)
    for y in (30, 70):
        pen.lines([(14, y), (86, y)], 11, INK)
    return _sized(pen, size)


def arrow(height: int) -> Image.Image:
    pen = Pen(2 * height, height, FELT)
    pen.polygon([(0, 0), (2 * height, 0), (height, height - 2)], CREAM)
    return pen.finish()


def pip(size: int, *, filled: bool) -> Image.Image:
    pen = Pen(100, 100, TRAY)
    pen.discs([Disc(50, 50, 45 if filled else 36)], GOLD if filled else MIST)
    if not filled:
        pen.discs([Disc(50, 50, 26)], TRAY)
    return _sized(pen, size)


def robot(size: int, ink: RGB, paper: RGB) -> Image.Image:
    pen = Pen(100, 100, paper)
    pen.lines([(50, 32), (50, 14)], 4, ink)
    pen.discs([Disc(50, 12, 9)], ink)
    pen.box((2, 48, 98, 72), 6, ink)
    pen.box((13, 30, 87, 92), 16, ink)
    pen.discs([Disc(35, 54, 9), Disc(65, 54, 9)], paper)
    pen.lines([(37, 76), (63, 76)], 4, paper)
    return _sized(pen, size)


def moon(size: int, ink: RGB, paper: RGB) -> Image.Image:
    pen = Pen(100, 100, paper)
    pen.discs([Disc(50, 52, 40)], ink)
    pen.discs([Disc(72, 36, 34)], paper)
    return _sized(pen, size)


def _plate(size: int, colour: RGB) -> Pen:
    pen = Pen(size, size)
    line = size * 0.055
    pen.box((0, 0, size, size), size * 0.3, INK)
    pen.box((line, line, size - line, size - line), size * 0.3 - line, colour)
    return pen


def _coin() -> Pen:
    """In the tray's own colour: a mark stays through the next round, and must not look a hint."""
    pen = Pen(100, 100)
    pen.discs([Disc(50, 50, 50)], TRAY)
    return pen


def _sized(pen: Pen, size: int) -> Image.Image:
    return pen.sheet.resize((size, size), Image.Resampling.HAMMING)
