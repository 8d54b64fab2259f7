"""A table, as plain frozen data. It is saved as it stands, so a change here needs a migration.

There are two kinds of time. A `float` is seconds on the host's monotonic clock, and means nothing
after a restart. An `int` is milliseconds: a `stamp` on Discord's clock, or else a duration.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, TypeAlias

from ..game.cards import Card, Deck, Game, Target
from ..game.rules import Spot


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    HARD = auto()


class SlapKind(StrEnum):
    CLICK = auto()
    REACTION = auto()
    MONKEY = auto()


class Outcome(StrEnum):
    WON = auto()
    STOLE = auto()
    PROTECTED = auto()
    BEATEN = auto()
    """Right, but not first."""
    WRONG = auto()
    WRONG_TOO_LATE = auto()
    """Wrong, but the round was already won, so it cost nothing."""
    FALSE_START = auto()


WINNING = (Outcome.WON, Outcome.STOLE, Outcome.PROTECTED)


class Ending(StrEnum):
    WON = auto()
    STOPPED = auto()
    DESERTED = auto()
    """The last person left."""
    EXPIRED = auto()
    """A lobby or a pause was left alone for too long."""
    DELETED = auto()
    """Its message kept being deleted."""
    UNREACHABLE = auto()
    """The table could not be shown."""
    CRASHED = auto()


@dataclass(frozen=True, slots=True)
class Options:
    deck: Deck = Deck.BALANCED
    monkeys: Level = Level.EASY
    reactions: bool = True
    language: str = "en"


@dataclass(frozen=True, slots=True)
class Player:
    id: int | None
    """A person's Discord id. A computer monkey has none."""
    name: str
    username: str = ""
    """Stands in for a name that cannot be shown."""

    @property
    def is_monkey(self) -> bool:
        return self.id is None


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    away: bool = False
    head_start: int = 0
    wins: int = 0
    left_by: int | None = None
    """The person whom this monkey replaced, so that they can have the same seat back."""


@dataclass(frozen=True, slots=True)
class Slap:
    seat: int
    target: Target
    kind: SlapKind
    arrived: float
    stamp: int | None = None
    """Only a click has one."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What came of one slap."""

    seat: int
    player: Player
    target: Target
    kind: SlapKind
    time: int
    """Since the flip. A head start does not change it."""
    outcome: Outcome
    lost: Card | None = None
    head_start: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    wanted: Card
    spot: Spot
    answer: Target
    owner: Player | None
    """Who held the wanted card at the flip."""
    verdicts: tuple[Verdict, ...] = ()
    """In the order in which the slaps counted."""
    prize: Card | None = None
    void: bool = False

    @property
    def winning(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.outcome in WINNING), None)


@dataclass(frozen=True, slots=True)
class Opening:
    """One moment, the flip's showing, on both clocks."""

    at: float
    stamp: int | None


@dataclass(frozen=True, slots=True)
class Lobby:
    touched: float
    phase: Literal["lobby"] = "lobby"


@dataclass(frozen=True, slots=True)
class Between:
    since: float
    shown: float | None = None
    pressed_by: int | None = None
    slaps: tuple[Slap, ...] = ()
    """Kept because they may turn out to be false starts."""
    phase: Literal["between"] = "between"


@dataclass(frozen=True, slots=True)
class Plan:
    """The slap that a computer monkey will make."""

    time: int
    seat: int
    target: Target


@dataclass(frozen=True, slots=True)
class Round:
    flipped_itself: bool
    present: frozenset[int]
    """The seats that have pressed anything in this round."""
    head_starts: tuple[int, ...]
    plans: tuple[Plan, ...]
    """Those still to come, earliest first."""
    slaps: tuple[Slap, ...]
    opening: Opening | None = None
    closes: float | None = None
    """The end of the wait for earlier slaps that are still on their way."""
    phase: Literal["round"] = "round"


@dataclass(frozen=True, slots=True)
class Paused:
    since: float
    shown: float | None = None
    phase: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending
    phase: Literal["ended"] = "ended"


Phase: TypeAlias = Lobby | Between | Round | Paused | Ended


@dataclass(frozen=True, slots=True)
class Table:
    options: Options
    host: int | None
    seats: tuple[Seat, ...]
    phase: Phase
    game: Game | None = None
    turn: int = 0
    """The seat that flips next, or that flipped the open round."""
    history: tuple[Result, ...] = ()
    voids: int = 0
    """How many rounds in a row were void."""
    waiting: tuple[Player, ...] = ()
    """Late-comers, who sit down when the open round ends."""
    frame: int = 0
    """Goes up whenever the message must be drawn again. It never does within a round."""
    online: bool = True
    flip_held: bool = False
    """The next flip must wait, since some players could not yet slap every card."""
    seeded: frozenset[Target] = frozenset()
    """The reactions that are ready to be tapped."""
    reactions_failed: bool = False
    missing: tuple[str, ...] = ()
    """The permissions that the bot lacks here."""
    notice_until: int = -1
    """What has gone wrong is shown until more rounds than this have been played."""

    @property
    def dealt_game(self) -> Game:
        """The game, for code that runs only after the deal."""
        assert self.game is not None
        return self.game

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.player.is_monkey)

    @property
    def known(self) -> set[int]:
        """Everyone whose id is held anywhere in the table."""
        ids = {self.host, *(player.id for player in self.waiting)}
        for seat in self.seats:
            ids.update((seat.player.id, seat.left_by))
        for result in self.history:
            ids.add(result.owner.id if result.owner else None)
            ids.update(verdict.player.id for verdict in result.verdicts)
        return {user for user in ids if user is not None}

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player.id == user), None)
