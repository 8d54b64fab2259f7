"""A frame is a list of pieces, laid one over another on the felt."""

from typing import NamedTuple

from .colours import CREAM, GOLD, INK, MIST, NAMEPLATE, RGB, TRAY, WOOD
from .layout import Box
from .lettering import Line


class Patch(NamedTuple):
    box: Box
    colour: RGB


class Stamp(NamedTuple):
    sprite: str
    left: int
    top: int


class Style(NamedTuple):
    ink: RGB
    paper: RGB


class Words(NamedTuple):
    line: Line
    style: Style
    left: int
    top: int


Piece = Patch | Stamp | Words

BRIGHT = Style(CREAM, TRAY)
QUIET = Style(MIST, TRAY)
PRESENT = Style(CREAM, NAMEPLATE)
ABSENT = Style(MIST, NAMEPLATE)
HIGHLIGHTED = Style(INK, GOLD)
ASKING = Style(INK, CREAM)
TELLING = Style(CREAM, WOOD)
STYLES = (BRIGHT, QUIET, PRESENT, ABSENT, HIGHLIGHTED, ASKING, TELLING)
"""The palette holds the shades between ink and paper for these alone."""
