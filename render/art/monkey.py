"""The parts of a monkey, on a sheet of 100 by 100 units."""

from collections.abc import Sequence
from typing import Literal

from ..colours import BLUSH, CREAM, FUR, INK, RGB, SKIN
from .pen import Disc, Pen, Point, arc, stroke, towards

Eye = Literal["open", "happy", "shut"]
Mouth = Literal["smile", "laugh", "snore"]


def limb(*joints: Point) -> list[Disc]:
    return stroke(joints, 4.6, 4)


def tail(pen: Pen, *points: Point) -> None:
    pen.outlined(stroke(points, 2.7, 2.3), FUR)


def body(pen: Pen, neck: Point, hip: Point, limbs: Sequence[list[Disc]], turn: float = 0) -> None:
    """A trunk with its limbs. `turn` moves the belly aside, for a monkey seen at an angle."""
    trunk = stroke([neck, hip], 9, 11)
    pen.outlined(trunk + [disc for part in limbs for disc in part], FUR)
    belly = [(x + turn, y + turn) for x, y, _ in (trunk[len(trunk) * 2 // 5], trunk[-3])]
    pen.discs(stroke(belly, 5.4, 6.8), SKIN)


def hand(pen: Pen, wrist: Point, degrees: float) -> None:
    thumb = Disc(*towards(wrist, degrees - 90, 4.2), 2.1)
    pen.outlined([*stroke([wrist, towards(wrist, degrees, 1.5)], 4.1, 4.5), thumb], SKIN)


def foot(pen: Pen, heel: Point, degrees: float) -> None:
    pen.outlined(stroke([heel, towards(heel, degrees, 5)], 4.1, 4.5), SKIN)


class Head:
    """A head whose features are measured from its middle, as if it were upright."""

    def __init__(
        self, pen: Pen, middle: Point, *, tilt: float, glance: float = 0, size: float = 1
    ) -> None:
        self._pen = pen
        self._middle = complex(*middle)
        self._turn = complex(*towards((0, 0), tilt, size))
        self._glance = glance

    def draw(self, left_eye: Eye, right_eye: Eye, mouth: Mouth) -> None:
        self._skull()
        brow = [Disc(-5.2, -2.5, 7), Disc(5.2, -2.5, 7)]
        self._feature(brow + stroke([(-5, 5), (0, 6), (5, 5)], 7.6), SKIN)
        self._feature([Disc(-9.2, 4.6, 2.4), Disc(9.2, 4.6, 2.4)], BLUSH)
        self._feature([Disc(-1.1, 2.7, 0.65), Disc(1.1, 2.7, 0.65)], FUR)
        self._eye(-5.4, left_eye)
        self._eye(5.4, right_eye)
        self._mouth(mouth)

    def _skull(self) -> None:
        ear_shift = -0.4 * self._glance
        for side in (-1, 1):
            self._pen.outlined(self._placed([Disc(side * 17.5, 1, 6)], ear_shift), FUR)
            self._pen.discs(self._placed([Disc(side * 18.2, 1, 3.5)], ear_shift), SKIN)
        quiff = stroke([(-1, -13), (0, -17), (3.5, -19)], 3, 0.9)
        tuft = stroke([(-3, -13), (-4.5, -17.5)], 2.4, 0.9)
        self._pen.outlined(self._placed(stroke([(-1.5, 0), (1.5, 0)], 15) + quiff + tuft, 0), FUR)

    def _eye(self, x: float, eye: Eye) -> None:
        match eye:
            case "open":
                self._feature(stroke([(x, -2.4), (x, -1.2)], 2.5), INK)
                self._feature([Disc(x + 0.8, -3, 0.95)], CREAM)
            case "happy":
                self._feature(stroke(arc((x, -0.5), 2.8, 195, 345), 0.95), INK)
            case "shut":
                self._feature(stroke(arc((x, -2), 3, 20, 160), 0.95), INK)

    def _mouth(self, mouth: Mouth) -> None:
        match mouth:
            case "smile":
                self._feature(stroke(arc((0, 4), 4.6, 30, 150), 0.85), INK)
            case "snore":
                self._feature([Disc(0, 7.6, 1.8)], INK)
            case "laugh":
                lip = self._placed(stroke(arc((0, 5.4), 5.3, 0, 180), 0), self._glance)
                self._pen.polygon([(x, y) for x, y, _ in lip], INK)
                self._feature(stroke([(-1, 8.9), (1, 8.9)], 1.6), BLUSH)

    def _feature(self, discs: list[Disc], colour: RGB) -> None:
        self._pen.discs(self._placed(discs, self._glance), colour)

    def _placed(self, discs: list[Disc], shift: float) -> list[Disc]:
        placed = []
        for x, y, radius in discs:
            centre = self._middle + complex(x + shift, y) * self._turn
            placed.append(Disc(centre.real, centre.imag, radius * abs(self._turn)))
        return placed
