"""The deck, and where its cards lie."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias


class Pose(StrEnum):
    CHEERING = auto()
    HANDSTAND = auto()
    BANANA = auto()
    HANGING = auto()
    RUNNING = auto()
    SLEEPING = auto()


class Colour(StrEnum):
    RED = auto()
    YELLOW = auto()
    GREEN = auto()
    SKY = auto()
    BLUE = auto()
    PINK = auto()


class Card(NamedTuple):
    pose: Pose
    colour: Colour


class Deck(StrEnum):
    BALANCED = auto()
    SHUFFLED = auto()


Cards: TypeAlias = tuple[Card, ...]
Target: TypeAlias = str
"""What a slap aims at: `PILE`, or the letter of a face-up card."""

CARDS: Cards = tuple(Card(pose, colour) for pose in Pose for colour in Colour)
LETTERS: tuple[Target, ...] = tuple(ascii_uppercase)
PILE: Target = "pile"


@dataclass(frozen=True, slots=True)
class Game:
    """Where each of the 36 cards is. The two stacks are listed top first, the rest oldest first."""

    deck: Deck
    pile: Cards
    grey_stack: Cards
    centre: Cards
    tableaux: tuple[Cards, ...]
    backs: tuple[Pose, ...]
    """The grey side of each card, in the order of `CARDS`."""
    labels: Mapping[Target, Card]
    """The face-up cards, in letter order."""

    @property
    def grey_pose(self) -> Pose:
        return self.backs[CARDS.index(self.grey_stack[0])]

    @property
    def face_up(self) -> Cards:
        return sum(self.tableaux, self.centre)

    @property
    def targets(self) -> tuple[Target, ...]:
        return (PILE, *self.labels)

    @property
    def letters(self) -> dict[Card, Target]:
        return {card: letter for letter, card in self.labels.items()}

    def owner_of(self, card: Card) -> int | None:
        return next((seat for seat, cards in enumerate(self.tableaux) if card in cards), None)
