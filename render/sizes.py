"""Measures, in pixels, that the layout and the stored sprites must agree on."""

# Twice the 550 by 350 box that Discord gives a picture.
WIDTH, HEIGHT = 1100, 700
BOARD_HEIGHT = 654
STRIP_WIDTH, STRIP_HEIGHT = 920, 184

CARD_SIZES = (160, 124, 108, 96, 90, 80)
LARGE_STACK, MEDIUM_STACK, SMALL_STACK = 160, 124, 80

BADGES = {160: 50, 124: 44, 108: 40, 96: 38, 90: 38, 80: 34}
"""The side of a letter's or a hand's badge, for each size of card."""
MARKS = {size: size * 3 // 10 + 4 for size in CARD_SIZES}
"""The side of the star on a won card, or the cross on a lost one."""
RING = 4
"""How far a ring or a badge reaches beyond its card."""
STACK_LINE = 2
STACK_DEPTH = 12
TRAY_CORNER = 14
PIP = 18
SIGN = 26
PLUS = 22
