"""From a finished game to the next lobby. The winner stays on."""

from collections.abc import Collection
from dataclasses import replace

from ..game import rules
from . import people, roster, seating
from .events import Refusal
from .state import FORGOTTEN, Ended, Ending, Lobby, Participant, Player, Status, Table

MOST_REPLACED = 3


def is_offered(table: Table) -> bool:
    return table.game is not None and table.phase in (Ended(Ending.WON), Ended(Ending.STOPPED))


def may_ask(finished: Table, user: int) -> bool:
    """Anyone who played, had a seat or is waiting for one."""
    if (person := finished.person(user)) is None or finished.has_removed(user):
        return False
    return person.has_pressed or person.seat is not None or person.status is not Status.LEFT


def open_lobby(finished: Table, asker: Player, now: float, without: Collection[int] = ()) -> Table:
    """With the same host, seats, line, options, head starts and wins, but `without` some people."""
    table = seating.rearrange(_cleared(finished, now, without))
    for loser, newcomer in zip(_losers(finished, table), table.line, strict=False):
        assert loser.seat is not None
        table = roster.move(table, replace(loser, seat=None), Status.IN_LINE)
        table = seating.sit(table, newcomer, loser.seat)
    # The asker may be someone who had left.
    joined = people.join(table, asker, now)
    table = people.rename(table, asker, now) if isinstance(joined, Refusal) else joined
    has_host = table.host is not None and table.is_playing(table.host)
    return roster.prune(table if has_host else replace(table, host=asker.id))


def _cleared(finished: Table, now: float, without: Collection[int]) -> Table:
    """As a lobby. Whoever came in the last round has first taken the seat that they were due."""
    table = seating.seat_those_due(finished)
    kept = (
        replace(entry, has_pressed=False, has_slapped=False)
        for entry in table.roster
        if entry.player != FORGOTTEN
        and entry.player.id not in without
        and not table.has_removed(entry.player.id)
    )
    return Table(
        table.options,
        table.host,
        tuple(replace(seat, away=False) for seat in table.seats),
        Lobby(now, host_seen=now),
        roster=tuple(kept),
        removed=table.removed,
        earlier_games=table.earlier_games,
    )


def _losers(finished: Table, table: Table) -> list[Participant]:
    """Those with the fewest cards, and among equals whoever has sat longest."""
    game = finished.dealt_game
    cards = {
        seat.player.id: len(game.tableaux[number])
        for number, seat in enumerate(finished.seats)
        if number != rules.champion(game)
    }
    seated = [person for person in table.with_status(Status.SEATED) if person.player.id in cards]
    return sorted(seated, key=lambda person: cards[person.player.id])[:MOST_REPLACED]
