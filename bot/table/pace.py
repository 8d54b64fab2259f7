"""Every time that the players can choose, in seconds."""

from enum import StrEnum, auto
from typing import NamedTuple


class Pace(StrEnum):
    BRISK = auto()
    NORMAL = auto()
    RELAXED = auto()


class Times(NamedTuple):
    pressed_flip: float
    """From a result to the earliest flip."""
    own_flip: float
    """Until a person's card flips itself."""
    monkey_flip: float
    """The same for a monkey, or for someone who is away."""
    round: float
    monkey_slowness: float
    """Multiplies a monkey's time to slap."""
    first_flip: float = 30.0
    """Newcomers need time to look, at any pace."""


TIMES = {
    Pace.BRISK: Times(pressed_flip=2, own_flip=4, monkey_flip=3, round=10, monkey_slowness=1),
    Pace.NORMAL: Times(pressed_flip=2, own_flip=8, monkey_flip=4, round=20, monkey_slowness=1),
    Pace.RELAXED: Times(pressed_flip=4, own_flip=30, monkey_flip=6, round=60, monkey_slowness=2),
}
