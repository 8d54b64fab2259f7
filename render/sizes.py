"""Measures, in pixels, that the layout and the stored sprites must agree on."""

# Twice the 550 by 350 box that Discord gives a picture.
WIDTH, HEIGHT = 1100, 700

CARD_SIZES = (160, 124, 108, 92, 80)
LARGE_STACK, MEDIUM_STACK, SMALL_STACK = 160, 124, 80

BADGES = {160: 50, 124: 44, 108: 40, 92: 38, 80: 34}
"""The side of a letter, a star or a hand, for each size of card."""
RING = 4
"""How far a ring or a badge reaches beyond its card."""
STACK_LINE = 2
STACK_DEPTH = 12
TRAY_CORNER = 14
PIP = 18
SIGN = 26
PLUS = 22
