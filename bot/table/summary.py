"""What a finished game comes to: the winner, the standings, and what goes on record."""

from typing import NamedTuple

from ..game import rules
from .state import FORGOTTEN, Player, Table, Verdict


class Placing(NamedTuple):
    place: int
    """From 1. Equal counts of cards share a place."""
    player: Player
    cards: int
    seat: int


def winner(table: Table) -> Player | None:
    """Whoever made the winning slap, even if they left before it was judged."""
    if table.game is None or rules.champion(table.game) is None:
        return None
    winning = table.history[-1].winning
    assert winning is not None
    return table.participant(winning.player).player


def standings(table: Table) -> list[Placing]:
    """Every seat, the most cards first."""
    counts = [len(cards) for cards in table.dealt_game.tableaux]
    players = [seat.player for seat in table.seats]
    if (champion := winner(table)) is not None:
        players[counts.index(max(counts))] = champion
    placings = (
        Placing(1 + sum(other > count for other in counts), players[seat], count, seat)
        for seat, count in enumerate(counts)
    )
    return sorted(placings, key=lambda placing: placing.place)


def people_on_record(table: Table) -> list[Player]:
    """Those who pressed anything after the deal, seated or not, under their current names."""
    return [participant.player for participant in table.roster if participant.has_pressed]


def slaps_on_record(table: Table) -> list[tuple[int, int, Verdict]]:
    """Each slap after its round and its position, both from 1. None of the forgotten or removed."""
    return [
        (number, position, verdict)
        for number, result in enumerate(table.history, 1)
        for position, verdict in enumerate(result.verdicts, 1)
        if verdict.player != FORGOTTEN and not table.has_removed(verdict.player.id)
    ]


def is_ranked(table: Table) -> bool:
    """Won, not an even match, and at least two people slapped, however late."""
    slappers = sum(participant.has_slapped for participant in table.roster)
    return slappers >= 2 and not table.options.even and winner(table) is not None
