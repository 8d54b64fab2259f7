"""Before the deal."""

from dataclasses import replace
from random import Random

from ..game import dealer
from ..game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from .changes import enter, redraw
from .events import AddMonkey, Deal, Press, Refusal, RemoveMonkey
from .monkeys import new_monkey
from .seating import FORGOTTEN
from .state import Between, Ended, Ending, Lobby, Options, Player, Seat, Table

LIFETIME = 300.0


def open_lobby(host: Player, options: Options, now: float) -> Table:
    return Table(options, host.id, (Seat(host),), Lobby(now))


def offers_rematch(table: Table) -> bool:
    return table.game is not None and table.phase in (Ended(Ending.WON), Ended(Ending.STOPPED))


def open_rematch(finished: Table, host: int, now: float) -> Table:
    """A new lobby with the same seats, options, head starts and wins."""
    seats = (
        replace(seat, away=False, left_by=None)
        for seat in finished.seats
        if seat.player != FORGOTTEN
    )
    return Table(finished.options, host, tuple(seats), Lobby(now))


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
