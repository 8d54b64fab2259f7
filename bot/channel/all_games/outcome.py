"""What a host's bot and the log are told about a game."""

import logging
from dataclasses import dataclass

from ...store import Location
from ...table import summary
from ...table.state import Ending, Table

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SeatResult:
    place: int
    """From 1. Equal counts of cards share a place."""
    user_id: int | None
    """None for a computer monkey."""
    cards: int


@dataclass(frozen=True, slots=True)
class GameResult:
    """What `on_monos_game_end` is given."""

    game_id: int
    guild_id: int
    channel_id: int
    winner_id: int | None
    """None if a computer monkey won."""
    player_ids: tuple[int, ...]
    """The people who played, including any who left before the end."""
    ranked: bool
    standings: tuple[SeatResult, ...]
    """Every seat, the winner's first."""


def result_of(location: Location, table: Table) -> GameResult:
    winner, people = summary.winner(table), summary.people_on_record(table)
    return GameResult(
        game_id=location.game_id,
        guild_id=location.guild_id,
        channel_id=location.channel_id,
        winner_id=winner.id if winner else None,
        player_ids=tuple(person.id for person in people if person.id is not None),
        ranked=summary.is_ranked(table),
        standings=tuple(
            SeatResult(place, player.id, cards) for place, player, cards in summary.standings(table)
        ),
    )


def log_start(location: Location) -> None:
    log.info("Game %d started in channel %d of server %d.", *_ids(location))


def log_end(location: Location, table: Table, ending: Ending) -> None:
    log.info(
        "Game %d ended in channel %d of server %d: %s, after %d rounds, %d void.",
        *_ids(location),
        ending,
        len(table.history),
        sum(result.void for result in table.history),
    )


def _ids(location: Location) -> tuple[int, int, int]:
    return location.game_id, location.channel_id, location.guild_id
