"""What can happen to an attempt. Each is safe to apply twice."""

from dataclasses import dataclass
from typing import TypeAlias

from ..game.cards import Target


@dataclass(frozen=True, slots=True)
class PressedMessage:
    """As Discord attached it to a press: perhaps already edited since the person looked."""

    id: int
    created: int
    edited: int | None
    flip_number: int | None
    """None if it shows no flip."""


@dataclass(frozen=True, slots=True)
class GoPressed:
    stamp: int
    session_id: int
    message: PressedMessage
    is_in_time: bool = True
    """False once its day has closed to new attempts."""


@dataclass(frozen=True, slots=True)
class SlapPressed:
    stamp: int
    session_id: int
    message: PressedMessage
    target: Target


@dataclass(frozen=True, slots=True)
class FlipAppeared:
    asked: int
    """Which flip, by its `OpenFlip.asked`."""
    stamp: int


Press: TypeAlias = GoPressed | SlapPressed
AttemptEvent: TypeAlias = Press | FlipAppeared
