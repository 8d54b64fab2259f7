"""The six poses. Each has its own outline, and leaves the top left corner free for a letter."""

from PIL import Image

from ..colours import BARK, CREAM, FUR, GOLD, INK, LEAF, PEEL_SHADE
from .monkey import Head, body, foot, hand, limb, tail
from .pen import Pen, arc, spindle, stroke

SCALE = 6


def _cheering(pen: Pen) -> None:
    tail(pen, (56, 73), (70, 73), *arc((81, 63), 9, 80, -250, 3.5))
    arms = limb((46, 56), (28, 55), (15, 44)), limb((58, 55), (76, 45), (86, 26))
    legs = limb((47, 73), (38, 81), (29, 88)), limb((57, 73), (65, 82), (73, 89))
    body(pen, (52, 55), (52, 68), arms + legs)
    hand(pen, (14, 43), -120)
    hand(pen, (87, 23), -70)
    foot(pen, (28, 89), 190)
    foot(pen, (74, 90), -10)
    Head(pen, (54, 33), tilt=-4).draw("happy", "happy", "laugh")


def _handstand(pen: Pen) -> None:
    tail(pen, (48, 42), (36, 44), *arc((21, 52), 9, -50, -380, 3.5))
    arms = limb((48, 55), (33, 68), (29, 88)), limb((62, 55), (77, 68), (81, 88))
    legs = limb((51, 35), (49, 23), (50, 11)), limb((60, 35), (66, 23), (68, 11))
    body(pen, (55, 56), (55, 40), arms + legs)
    foot(pen, (50, 9), 195)
    foot(pen, (68, 9), -15)
    hand(pen, (28, 90), 170)
    hand(pen, (82, 90), 10)
    Head(pen, (55, 73), tilt=180, size=0.95).draw("open", "open", "laugh")


def _banana(pen: Pen) -> None:
    tail(pen, (36, 84), (24, 80), *arc((14, 64), 8.5, 60, -250, 3.3))
    legs = limb((37, 85), (27, 89)), limb((49, 85), (60, 89))
    body(pen, (43, 65), (43, 80), [*legs, limb((50, 68), (65, 75), (80, 73))])
    foot(pen, (25, 90), -125)
    foot(pen, (63, 91), -40)
    pen.outlined(stroke([(34, 67), (31, 74), (37, 78)], 3.8, 3.5), FUR)
    hand(pen, (39, 78), 0)
    Head(pen, (44, 47), tilt=6, glance=1.5, size=1.08).draw("open", "happy", "laugh")
    pen.outlined(stroke([(68.3, 26.3), (64.8, 22.3)], 1.9), FUR)
    pen.outlined(spindle(arc((60, 52), 27, -72, 66), 1.8, 8), GOLD)
    pen.discs(stroke(arc((59, 52), 29, -48, 36), 0.7), PEEL_SHADE)
    hand(pen, (81, 73), -50)


def _hanging(pen: Pen) -> None:
    pen.outlined(spindle([(58, 8), (48, 17)], 0.6, 3.5), LEAF)
    pen.outlined(spindle([(90, 11), (93, 24)], 0.6, 3.5), LEAF)
    pen.outlined(stroke([(42, 7), (62, 8), (104, 10)], 2.4, 3.6), BARK)
    tail(pen, (70, 76), (80, 79), *arc((88, 69), 7.5, 80, -240, 3))
    arms = limb((72, 56), (79, 36), (77, 12)), limb((62, 62), (52, 69), (44, 70))
    legs = limb((62, 77), (57, 84), (55, 89)), limb((71, 78), (70, 85), (71, 90))
    body(pen, (68, 58), (67, 72), arms + legs)
    hand(pen, (77, 9), -90)
    hand(pen, (42, 70), 190)
    foot(pen, (54, 90), 160)
    foot(pen, (71, 91), 20)
    Head(pen, (53, 43), tilt=-18).draw("open", "open", "smile")


def _running(pen: Pen) -> None:
    tail(pen, (38, 61), (26, 61), *arc((15, 51), 8.5, 75, 400, 3.3))
    pen.outlined(limb((60, 50), (74, 59), (87, 53)), FUR)
    hand(pen, (89, 52), -30)
    legs = limb((40, 64), (28, 77), (13, 76)), limb((47, 65), (63, 74), (72, 86))
    body(pen, (60, 45), (44, 60), [*legs, limb((55, 42), (44, 34), (38, 39))], turn=2)
    foot(pen, (10, 76), 110)
    foot(pen, (74, 88), -25)
    hand(pen, (37, 41), 120)
    Head(pen, (71, 27), tilt=14, glance=2.5).draw("open", "open", "laugh")


def _sleeping(pen: Pen) -> None:
    tail(pen, (82, 72), (90, 63), *arc((85, 50), 7.5, 20, -290, 3))
    pen.outlined(stroke([(48, 78), (60, 75), (72, 77)], 13.5, 15.5), FUR)
    pen.outlined(stroke([(74, 82), (63, 88)], 9, 4.5), FUR)
    foot(pen, (62, 89), 180)
    pen.outlined(stroke([(44, 88), (30, 90), (20, 89)], 4.2, 3.7), FUR)
    hand(pen, (17, 89), 180)
    Head(pen, (31, 70), tilt=-22, size=1.05).draw("shut", "shut", "snore")
    for x, y, side, radius in ((47, 37, 8, 1.5), (62, 15, 14, 1.9)):
        zed = (x, y), (x + side, y), (x, y + side), (x + side, y + side)
        pen.lines(zed, radius + 1.5, INK)
        pen.lines(zed, radius, CREAM)


_POSES = {
    "cheering": _cheering,
    "handstand": _handstand,
    "banana": _banana,
    "hanging": _hanging,
    "running": _running,
    "sleeping": _sleeping,
}


def draw_monkey(pose: str) -> Image.Image:
    """A large monkey on a transparent square."""
    pen = Pen(100, 100, scale=SCALE)
    _POSES[pose](pen)
    return pen.sheet
