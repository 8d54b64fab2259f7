"""Smooth shapes, drawn large and then shrunk, since Pillow does not anti-alias them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from ..colours import INK, RGB
from ..fonts import open_font

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]

_STEPS_PER_SPAN = 24


class Disc(NamedTuple):
    x: float
    y: float
    radius: float


def curve(points: Sequence[Point]) -> list[Point]:
    """A Catmull-Rom spline through the points, as many closely spaced ones."""
    knots = [complex(*point) for point in (points[0], *points, points[-1])]
    path = []
    for before, start, end, after in zip(knots, knots[1:], knots[2:], knots[3:], strict=False):
        leaving, arriving = (end - before) / 2, (after - start) / 2
        for step in range(_STEPS_PER_SPAN + 1):
            t = step / _STEPS_PER_SPAN
            eased = start + (end - start) * t * t * (3 - 2 * t)
            path.append(eased + t * (1 - t) * (leaving * (1 - t) - arriving * t))
    return [(point.real, point.imag) for point in path]


def stroke(points: Sequence[Point], radius: float, end_radius: float | None = None) -> list[Disc]:
    """A round-ended line through the points, tapering to `end_radius`."""
    path = curve(points)
    taper = 0 if end_radius is None else (end_radius - radius) / len(path)
    return [Disc(x, y, radius + taper * step) for step, (x, y) in enumerate(path)]


def spindle(points: Sequence[Point], tip: float, belly: float) -> list[Disc]:
    """A line that swells from the radius `tip` at each end to `belly` in the middle."""
    path = curve(points)
    return [
        Disc(x, y, tip + (belly - tip) * math.sin(math.pi * step / len(path)) ** 0.8)
        for step, (x, y) in enumerate(path)
    ]


def towards(origin: Point, degrees: float, distance: float) -> Point:
    """The point at that distance and bearing, clockwise from the right."""
    angle = math.radians(degrees)
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)


def arc(
    centre: Point, radius: float, start: float, end: float, end_radius: float | None = None
) -> list[Point]:
    """Points along an arc; with `end_radius`, along a spiral."""
    growth = 0 if end_radius is None else end_radius - radius
    shares = (step / 12 for step in range(13))
    return [towards(centre, start + (end - start) * t, radius + growth * t) for t in shares]


class Pen:
    """Draws on a sheet measured in units, each `scale` pixels wide."""

    def __init__(
        self, width: int, height: int, paper: RGB | None = None, *, scale: int = 4
    ) -> None:
        self.scale = scale
        self.sheet = Image.new("RGBA", (width * scale, height * scale), paper or 0)
        self._draw = ImageDraw.Draw(self.sheet)

    def discs(self, discs: Iterable[Disc], colour: RGB, *, grow: float = 0) -> None:
        for x, y, radius in discs:
            centre = x * self.scale, y * self.scale
            self._draw.circle(centre, (radius + grow) * self.scale, colour)

    def outlined(self, discs: Sequence[Disc], colour: RGB, line: float = 1.5) -> None:
        """One shape with one outline, however many discs make it."""
        self.discs(discs, INK, grow=line)
        self.discs(discs, colour)

    def lines(self, points: Sequence[Point], radius: float, colour: RGB) -> None:
        """Straight lines from point to point, with round ends and joints."""
        self._draw.line(self._scaled(points), colour, round(2 * radius * self.scale))
        self.discs((Disc(x, y, radius) for x, y in points), colour)

    def polygon(self, points: Sequence[Point], colour: RGB) -> None:
        self._draw.polygon(self._scaled(points), colour)

    def box(self, bounds: Bounds, radius: float, colour: RGB | None) -> None:
        """A rounded rectangle; with no colour, a hole of that shape."""
        left, top, right, bottom = (round(edge * self.scale) for edge in bounds)
        corners = left, top, right - 1, bottom - 1
        self._draw.rounded_rectangle(corners, round(radius * self.scale), colour or (0, 0, 0, 0))

    def text(self, baseline: Point, words: str, size: float, colour: RGB) -> None:
        """Words centred on a point of their baseline."""
        font = open_font(round(size * self.scale), weight=900)
        self._draw.text(self._scaled([baseline])[0], words, colour, font, anchor="ms")

    def finish(self) -> Image.Image:
        """The drawing at one pixel a unit."""
        return self.sheet.reduce(self.scale)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]
