"""What a frame shows, as plain data. All words arrive already translated."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

POSES = ("cheering", "handstand", "banana", "hanging", "running", "sleeping")
COLOURS = ("red", "yellow", "green", "sky", "blue", "pink")
GREY = "grey"


class Face(NamedTuple):
    """One side of a card. A grey side has the colour `GREY`."""

    pose: str
    colour: str


FACES = tuple(Face(pose, colour) for pose in POSES for colour in (*COLOURS, GREY))


class Mark(Enum):
    """What the last round did to a card."""

    NONE = auto()
    WON = auto()
    LOST = auto()


class LabelledCard(NamedTuple):
    face: Face
    label: str
    mark: Mark = Mark.NONE


@dataclass(frozen=True, slots=True)
class Tray:
    """The centre, or one player's tableau, with its cards oldest first."""

    names: tuple[str, ...]
    """Best first: the first that the font can draw is used. The last always can be."""
    cards: tuple[LabelledCard, ...]
    note: str = ""
    """A few characters beside the name, such as a head start."""
    is_computer: bool = False
    is_away: bool = False
    has_turn: bool = False
    has_won: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """The panel in a round: a word over the grey stack, and a word over the pile."""

    pose_word: str
    colour_word: str


@dataclass(frozen=True, slots=True)
class Caption:
    """The panel outside a round: a few words, and the last round's wanted card, if any."""

    words: str
    wanted: Face | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    panel: Question | Caption
    grey: Face | None
    """The grey stack's top card, or None while the stack is empty."""
    pile: Face
    centre: Tray
    tableaux: tuple[Tray, ...]
    goal: int
    """How many cards win the game."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """The words of the picture that teaches the game."""

    title: str
    pose: str
    colour: str
    wanted: str
    on_table: str
    slap_card: str
    not_on_table: str
    slap_pile: str
    footer: str
