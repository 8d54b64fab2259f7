"""Before the deal."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ..game import dealer
from ..game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from . import roster, seating, summary
from .changes import enter, redraw
from .events import AddMonkey, Deal, Press, Refusal, RemoveMonkey, SetOptions
from .monkeys import new_monkey
from .state import (
    FORGOTTEN,
    Between,
    Ended,
    Ending,
    Lobby,
    Options,
    Participant,
    Player,
    Seat,
    Table,
)

LIFETIME = 300.0


def open_lobby(host: Player, options: Options, now: float) -> Table:
    return Table(options, host.id, (Seat(host),), Lobby(now), roster=(Participant(host),))


def offers_rematch(table: Table) -> bool:
    return table.game is not None and table.phase in (Ended(Ending.WON), Ended(Ending.STOPPED))


def may_ask_for_rematch(finished: Table, user: int) -> bool:
    """Anyone who played or had a seat, even if a monkey or a late-comer has it now."""
    played = any(person.id == user for person in summary.people_on_record(finished))
    return played or finished.is_playing(user) or finished.seat_left_by(user) is not None


def open_rematch(
    finished: Table, asker: Player, now: float, without: Collection[int] = ()
) -> Table:
    """A new lobby with the same host, seats, options, head starts and wins, but `without` some."""
    table = roster.show_names(roster.enrol(seating.seat_the_waiting(finished), asker))
    kept = (s for s in table.seats if s.player != FORGOTTEN and s.player.id not in without)
    table = Table(
        table.options,
        asker.id if table.host is None or table.host in without else table.host,
        tuple(replace(seat, away=False) for seat in kept),
        Lobby(now),
        roster=tuple(replace(p, has_pressed=False, has_slapped=False) for p in table.roster),
        earlier_games=table.earlier_games,
    )
    # The asker may be someone who had left.
    joined = seating.join(table, asker, now)
    return roster.prune(table if isinstance(joined, Refusal) else joined)


def set_options(table: Table, event: SetOptions) -> Table | Refusal:
    if not isinstance(table.phase, Lobby):
        return Refusal.ALREADY_DEALT
    if event.user != table.host:
        return Refusal.HOST_SETS_OPTIONS
    return (
        table if event.options == table.options else redraw(replace(table, options=event.options))
    )


def deadline(lobby: Lobby) -> float:
    return lobby.touched + LIFETIME


def press(table: Table, event: Press, now: float, rng: Random) -> Table | Refusal:
    match event:
        case AddMonkey():
            return Refusal.FULL if len(table.seats) == MOST_PLAYERS else redraw(_add_monkey(table))
        case RemoveMonkey():
            return _remove_monkey(table)
        case Deal():
            return _deal(table, now, rng)
    return table


def _add_monkey(table: Table) -> Table:
    return replace(table, seats=(*table.seats, new_monkey(table)))


def _remove_monkey(table: Table) -> Table | Refusal:
    monkeys = [seat for seat in table.seats if seat.player.is_monkey]
    if not monkeys:
        return Refusal.NO_MONKEY
    return redraw(replace(table, seats=tuple(s for s in table.seats if s is not monkeys[-1])))


def _deal(table: Table, now: float, rng: Random) -> Table:
    while len(table.seats) < FEWEST_PLAYERS:
        table = _add_monkey(table)
    players = len(table.seats)
    game = dealer.deal(players, table.options.deck, rng)
    return enter(replace(table, game=game, turn=rng.randrange(players)), Between(now))
