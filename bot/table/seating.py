"""Who sits where, in any phase: joining, leaving, the host and head starts."""

from dataclasses import replace

from ..game.rules import MOST_PLAYERS
from .changes import end, redraw, with_seat
from .events import GiveHeadStart, Refusal
from .monkeys import new_monkey
from .state import Between, Ending, Lobby, Player, Result, Round, Seat, Table

LONGEST_HEAD_START = 2000
FORGOTTEN = Player(None, "?")


def join(table: Table, player: Player) -> Table | Refusal:
    """Take a free seat in the lobby, or else a monkey's. In a round, wait for its end."""
    if any(other.id == player.id for other in _everyone(table)):
        return Refusal.ALREADY_SEATED
    if isinstance(table.phase, Lobby) and len(table.seats) < MOST_PLAYERS:
        return redraw(replace(table, seats=(*table.seats, Seat(player))))
    if len(table.people) + len(table.waiting) >= len(table.seats):
        return Refusal.FULL
    table = replace(table, waiting=(*table.waiting, player))
    return table if isinstance(table.phase, Round) else redraw(seat_the_waiting(table))


def seat_the_waiting(table: Table) -> Table:
    """Each gets back the seat that they left, or else the last monkey's."""
    for player in table.waiting:
        monkeys = [n for n, seat in enumerate(table.seats) if seat.player.is_monkey]
        own = [n for n in monkeys if table.seats[n].left_by == player.id]
        table = with_seat(table, (own or monkeys)[-1], Seat(player))
        if table.host is None:
            table = replace(table, host=player.id)
    return replace(table, waiting=())


def leave(table: Table, user: int) -> Table | Refusal:
    """After the deal a monkey takes the seat over. With no person left, the game ends."""
    if all(player.id != user for player in _everyone(table)):
        return Refusal.NOT_SEATED
    table = replace(table, waiting=tuple(player for player in table.waiting if player.id != user))
    if (number := table.seat_of(user)) is not None:
        table = _vacate(table, number)
    return redraw(table) if table.people or table.waiting else end(table, Ending.DESERTED)


def _vacate(table: Table, number: int) -> Table:
    user = table.seats[number].player.id
    before, after = table.seats[:number], table.seats[number + 1 :]
    if table.host == user:
        heirs = (seat.player.id for seat in after + before if not seat.player.is_monkey)
        table = replace(table, host=next(heirs, None))
    if isinstance(table.phase, Lobby):
        return replace(table, seats=before + after)
    if isinstance(table.phase, Between) and table.phase.pressed_by == number:
        table = replace(table, phase=replace(table.phase, pressed_by=None))
    return with_seat(table, number, replace(new_monkey(table), left_by=user))


def forget(table: Table, user: int) -> Table:
    """Remove every trace of a person who no longer sits at the table, or whose game is over."""
    if user not in table.known:
        return table

    def hide(player: Player) -> Player:
        return FORGOTTEN if player.id == user else player

    def hide_in(result: Result) -> Result:
        verdicts = (replace(verdict, player=hide(verdict.player)) for verdict in result.verdicts)
        return replace(result, owner=result.owner and hide(result.owner), verdicts=tuple(verdicts))

    seats = (
        replace(
            seat, player=hide(seat.player), left_by=None if seat.left_by == user else seat.left_by
        )
        for seat in table.seats
    )
    forgetful = replace(
        table,
        host=None if table.host == user else table.host,
        seats=tuple(seats),
        history=tuple(map(hide_in, table.history)),
    )
    return redraw(forgetful)


def give_head_start(table: Table, event: GiveHeadStart) -> Table | Refusal:
    if event.user != table.host:
        return Refusal.NOT_HOST
    if (number := table.seat_of(event.to)) is None:
        return Refusal.OTHER_NOT_SEATED
    head_start = min(max(event.milliseconds, 0), LONGEST_HEAD_START)
    return redraw(with_seat(table, number, replace(table.seats[number], head_start=head_start)))


def _everyone(table: Table) -> tuple[Player, ...]:
    return (*(seat.player for seat in table.seats), *table.waiting)
